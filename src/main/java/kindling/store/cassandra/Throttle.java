package kindling.store.cassandra;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import kindling.core.Futures;
import kindling.core.Refusal;

/**
 * Limits the statements under way, so that a burst waits here and does not swamp the ring. The
 * driver's own throttle counts this wait against a statement's timeout, which turns a backlog into
 * writes with unknown outcomes.
 */
final class Throttle {
  static final int MAX_RUNNING = 64;
  static final int MAX_WAITING = 20_000;

  private final Vertx vertx;
  private final Duration patience;
  private final Deque<Promise<Void>> waiting = new ArrayDeque<>();
  private int running;

  Throttle(Vertx vertx, Duration patience) {
    this.vertx = vertx;
    this.patience = patience;
  }

  /** An urgent statement goes to the front. One that waited too long is refused, never sent. */
  <T> Future<T> run(boolean urgent, Supplier<Future<T>> statement) {
    long deadline = System.nanoTime() + patience.toNanos();
    return enter(urgent)
        .compose(
            entered ->
                (System.nanoTime() - deadline < 0
                        ? Futures.attempt(statement)
                        : Future.<T>failedFuture(Refusal.overloaded()))
                    .andThen(done -> leave()));
  }

  private synchronized Future<Void> enter(boolean urgent) {
    if (running < MAX_RUNNING) {
      running++;
      return succeededFuture();
    }
    if (waiting.size() == MAX_WAITING) {
      return failedFuture(Refusal.overloaded());
    }
    Promise<Void> turn = Futures.promiseHere();
    if (urgent) {
      waiting.addFirst(turn);
    } else {
      waiting.addLast(turn);
    }
    return turn.future();
  }

  private synchronized void leave() {
    Promise<Void> next = waiting.poll();
    if (next == null) {
      running--;
    } else {
      vertx.runOnContext(soon -> next.complete());
    }
  }
}
