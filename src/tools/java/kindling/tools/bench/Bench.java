package kindling.tools.bench;

import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code bin/bench}. */
@Command(
    name = "bin/bench",
    mixinStandardHelpOptions = true,
    description = "Measures Kindling beside a plain baseline.")
public final class Bench implements Callable<Integer> {
  enum Kind {
    SWIPE,
    DECK,
    CHAT;

    Workload on(Crowd crowd) {
      return switch (this) {
        case SWIPE -> new SwipeLoad(crowd);
        case DECK -> new DeckLoad(crowd);
        case CHAT -> new ChatLoad(crowd);
      };
    }
  }

  private static final int MIN_PROFILES = 10_000;
  private static final Duration WARM_UP = Duration.ofSeconds(20);

  @Option(names = "--quick", description = "Measure for 10 seconds a side instead of 60.")
  boolean quick;

  @Option(names = "--json", paramLabel = "FILE", description = "Also write the figures here.")
  @Nullable Path json;

  @Option(names = "--profiles", description = "Default 100000; at least 10000.")
  int profiles = 100_000;

  @Option(names = "--only", split = ",", description = "Some of swipe, deck and chat.")
  List<Kind> kinds = List.of(Kind.values());

  @Option(names = "--cluster", description = "Instead, time like-to-push on a cluster of its own.")
  boolean cluster;

  @Option(names = "--rate", description = "Matches a second for --cluster. Default 10.")
  int rate = 10;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    Duration duration = Duration.ofSeconds(quick ? 10 : 60);
    JsonObject figures = cluster ? timeCluster(duration) : compare(duration);
    if (json != null) {
      Files.writeString(json, figures.encodePrettily() + "\n");
    }
    return 0;
  }

  private JsonObject timeCluster(Duration duration) throws IOException {
    if (rate < 1 || rate > LikeToPush.MAX_RATE) {
      throw new CommandLine.ParameterException(
          new CommandLine(this), "--rate must be from 1 to " + LikeToPush.MAX_RATE);
    }
    System.out.printf(
        "Starting two pods and a three-node ring on %d processors%n",
        Runtime.getRuntime().availableProcessors());
    JsonObject figure = LikeToPush.measure(rate, WARM_UP, duration);
    System.out.printf(
        "like to push, %,d matches at %d/s: p50 %.0f ms, p99 %.0f ms, slowest %.0f ms%n",
        figure.getInteger("matches"),
        rate,
        figure.getDouble("p50Millis"),
        figure.getDouble("p99Millis"),
        figure.getDouble("maxMillis"));
    return JsonObject.of("likeToPush", figure);
  }

  private JsonObject compare(Duration duration) throws IOException {
    if (profiles < MIN_PROFILES) {
      throw new CommandLine.ParameterException(
          new CommandLine(this), "--profiles must be at least " + MIN_PROFILES);
    }
    System.out.printf(
        "Loading %,d profiles on %d processors%n",
        profiles, Runtime.getRuntime().availableProcessors());
    JsonObject figures = JsonObject.of("profiles", profiles);
    try (Rig rig = new Rig(new Dataset(profiles))) {
      for (Kind kind : kinds) {
        String name = kind.name().toLowerCase(Locale.ROOT);
        JsonObject figure = new JsonObject();
        for (Rig.Side side : Rig.Side.values()) {
          report(name, side, rig.run(side, kind::on, WARM_UP, duration), figure);
        }
        System.out.printf(
            "%-6s %.1f times the baseline%n",
            name, figure.getDouble("product") / figure.getDouble("baseline"));
        figures.put(name, figure);
      }
    }
    return figures;
  }

  private static void report(String name, Rig.Side side, Run.Result result, JsonObject figure) {
    String label = side.name().toLowerCase(Locale.ROOT);
    System.out.printf(
        "%-6s %-8s %,8.0f/s   CPU per operation: server %,6.1f us, database %,6.1f us%n",
        name, label, result.perSecond(), result.serverMicros(), result.databaseMicros());
    figure
        .put(label, Math.round(result.perSecond()))
        .put(
            label + "CpuMicros",
            JsonObject.of("server", result.serverMicros(), "database", result.databaseMicros()));
  }
}
