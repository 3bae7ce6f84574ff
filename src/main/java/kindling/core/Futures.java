package kindling.core;

import static io.vertx.core.Future.failedFuture;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.internal.ContextInternal;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** What Vert.x's futures lack. */
public final class Futures {
  private Futures() {}

  /** A promise whose callbacks come back to the calling event loop, whoever completes it. */
  public static <T> Promise<T> promiseHere() {
    ContextInternal context = ContextInternal.current();
    return context == null ? Promise.promise() : context.promise();
  }

  /** Turns a throw into a failed future, so that callers have one kind of failure to handle. */
  public static <T> Future<T> attempt(Supplier<Future<T>> action) {
    try {
      return action.get();
    } catch (RuntimeException e) {
      return failedFuture(e);
    }
  }

  /** Starts the action on every item at once. Results keep the items' order. */
  public static <I, T> Future<List<T>> all(Collection<I> items, Function<I, Future<T>> action) {
    List<Future<T>> started = items.stream().map(action).toList();
    return Future.all(started).map(done -> started.stream().map(Future::result).toList());
  }

  /** Repeats a step while it answers true. Unlike recursion, it keeps no chain of futures. */
  public static Future<Void> repeat(Supplier<Future<Boolean>> step) {
    Promise<Void> done = Promise.promise();
    repeat(step, done);
    return done.future();
  }

  private static void repeat(Supplier<Future<Boolean>> step, Promise<Void> done) {
    Future<Boolean> more = attempt(step);
    while (more.succeeded() && more.result()) {
      more = attempt(step);
    }
    more.onComplete(
        again -> {
          if (again) {
            repeat(step, done);
          } else {
            done.complete();
          }
        },
        done::fail);
  }
}
