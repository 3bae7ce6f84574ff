package kindling.core;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Background work that repeats, never overlaps itself, and outlives its failures. */
public final class Chore implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Chore.class);

  private final Vertx vertx;
  private final String name;
  private final Duration pause;
  private final Supplier<Future<?>> work;
  private volatile boolean closed;

  private Chore(Vertx vertx, String name, Duration pause, Supplier<Future<?>> work) {
    this.vertx = vertx;
    this.name = name;
    this.pause = pause;
    this.work = work;
  }

  /** Runs the work now, and again after each pause. */
  public static Chore start(Vertx vertx, String name, Duration pause, Supplier<Future<?>> work) {
    Chore chore = new Chore(vertx, name, pause, work);
    vertx.runOnContext(now -> chore.run());
    return chore;
  }

  /** Logs a failure of work that nobody waits for. Outages are logged where they are noticed. */
  public static void report(String name, Throwable failure) {
    if (!(failure instanceof Refusal)) {
      LOG.error("{} failed", name, failure);
    }
  }

  private void run() {
    if (closed) {
      return;
    }
    Futures.attempt(() -> work.get().mapEmpty())
        .onComplete(
            (result, failure) -> {
              if (closed) {
                return;
              }
              if (failure != null) {
                report(name, failure);
              }
              vertx.setTimer(pause.toMillis(), timer -> run());
            });
  }

  @Override
  public void close() {
    closed = true;
  }
}
