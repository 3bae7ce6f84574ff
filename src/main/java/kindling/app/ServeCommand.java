package kindling.app;

import java.time.Clock;
import java.time.ZoneOffset;
import java.util.concurrent.Callable;
import kindling.core.StartupException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code serve}: runs until SIGTERM or Ctrl-C, then finishes the requests under way. */
@Command(name = "serve", description = "Runs the server.", sortOptions = false)
final class ServeCommand implements Callable<Integer> {
  @Option(names = "--port", description = "Default 8080; 0 picks a free one.")
  @Nullable String port;

  @Option(names = "--host", description = "The address to listen on. Default 127.0.0.1.")
  @Nullable String host;

  @Option(names = "--data-dir", paramLabel = "DIR", description = "Default data, or demo-data.")
  @Nullable String dataDir;

  @Mixin ConfigOption config = new ConfigOption();

  @Option(names = "--demo", description = "Serve a city of generated people, on data of its own.")
  boolean demo;

  @Override
  public Integer call() {
    Server server = new Server(settings(), demo, Clock.tickMillis(ZoneOffset.UTC));
    Runtime.getRuntime().addShutdownHook(new Thread(server::close, "shutdown"));
    System.out.println("Kindling is ready at " + server.start());
    throw new StartupException(server.awaitAbort());
  }

  private Settings settings() {
    SettingValues values = SettingValues.defaults();
    if (demo) {
      values.with("dataDir", "demo-data", "--demo");
    }
    config.over(values);
    override(values, "server.port", port, "--port");
    override(values, "server.host", host, "--host");
    override(values, "dataDir", dataDir, "--data-dir");
    return Settings.from(values);
  }

  private static void override(
      SettingValues values, String name, @Nullable String value, String option) {
    if (value != null) {
      values.with(name, value, option);
    }
  }
}
