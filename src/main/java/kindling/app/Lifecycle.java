package kindling.app;

import static io.vertx.core.Future.failedFuture;

import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import kindling.core.StartupException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What has been started, to be stopped in reverse. Its methods block: never call them on an event
 * loop.
 */
final class Lifecycle implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Lifecycle.class);

  private final Deque<AutoCloseable> started = new ArrayDeque<>();

  synchronized <T extends AutoCloseable> T own(T resource) {
    started.push(resource);
    return resource;
  }

  /** The wait is bounded, so that a dead store cannot keep the process from ending. */
  void onStop(Duration patience, Supplier<Future<?>> stop) {
    own(() -> stop.get().await(patience.toMillis(), TimeUnit.MILLISECONDS));
  }

  void onStop(Supplier<Future<?>> stop) {
    onStop(Duration.ofSeconds(5), stop);
  }

  /** Waits for a step of the start, and explains its failure as {@code what}. */
  static <T> T await(String what, Future<T> step) {
    return step.recover(
            failure ->
                failedFuture(
                    failure instanceof StartupException
                        ? failure
                        : new StartupException(what, failure)))
        .await();
  }

  @Override
  public synchronized void close() {
    while (!started.isEmpty()) {
      try {
        started.pop().close();
      } catch (Exception e) {
        LOG.warn("Something did not stop cleanly: {}", e.toString());
      }
    }
  }
}
