package kindling.tools.bench;

import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Fetching 20 cards within 25 km and swiping them all in one batch. Each such round counts once.
 */
final class DeckLoad implements Workload {
  private static final int CONNECTIONS = 64;
  private static final int CARDS = 20;
  private static final int ROUNDS_PER_VISIT = 5;
  private static final Pattern USER_ID = Pattern.compile("\"userId\":\"[^\"]+\"");

  private final Crowd crowd;
  private final SplittableRandom random = new SplittableRandom(1);
  private long swipes;

  DeckLoad(Crowd crowd) {
    this.crowd = crowd;
  }

  @Override
  public Future<List<Supplier<Future<?>>>> clients() {
    return crowd
        .lines(CONNECTIONS)
        .map(
            lines ->
                IntStream.range(0, CONNECTIONS).mapToObj(n -> visits(lines.get(n), n)).toList());
  }

  @Override
  public Map<String, Long> acknowledged() {
    return Map.of("SELECT count(*) FROM swipes", swipes);
  }

  // Each connection has people of its own, so nobody swipes one card twice.
  private Supplier<Future<?>> visits(HttpLine line, int connection) {
    AtomicInteger rounds = new AtomicInteger();
    int people = crowd.dataset().active() / CONNECTIONS;
    return () -> {
      int person = rounds.getAndIncrement() / ROUNDS_PER_VISIT % people * CONNECTIONS + connection;
      String token = crowd.tokenOf(person);
      return line.call("GET", "/v1/deck?limit=" + CARDS, token, "")
          .compose(deck -> line.call("POST", "/v1/swipes", token, swipesOn(deck)));
    };
  }

  private String swipesOn(String deck) {
    List<String> items =
        USER_ID
            .matcher(deck)
            .results()
            .map(
                card ->
                    "{"
                        + card.group()
                        + ",\"decision\":\""
                        + (random.nextInt(100) < 30 ? "like" : "pass")
                        + "\"}")
            .toList();
    swipes += items.size();
    return "{\"swipes\":[" + String.join(",", items) + "]}";
  }
}
