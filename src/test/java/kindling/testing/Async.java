package kindling.testing;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;
import kindling.core.Futures;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Lets tests read as straight lines. */
public final class Async {
  /** Long, because it only matters when a test is failing anyway. */
  public static final Duration PATIENCE = Duration.ofSeconds(30);

  /** For stores under test that need no server. */
  public static final Vertx VERTX =
      Vertx.vertx(new VertxOptions().setEventLoopPoolSize(2).setUseDaemonThread(true));

  private Async() {}

  public static <T> T get(Future<T> future) {
    return future.timeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).await();
  }

  /** Starts {@code count} calls at once and waits for them all. */
  public static <T> List<T> race(int count, Function<Integer, Future<T>> call) {
    return get(Futures.all(IntStream.range(0, count).boxed().toList(), call));
  }

  public static void eventually(ThrowingRunnable assertions) {
    eventually(PATIENCE, assertions);
  }

  public static void eventually(Duration patience, ThrowingRunnable assertions) {
    Awaitility.await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .atMost(patience)
        .untilAsserted(assertions);
  }

  /** The present, as finely as stores keep it. */
  public static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS);
  }
}
