package kindling.tools.services;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The two ways in which the launcher blocks. */
final class Waiting {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

  interface Step<T> {
    void apply(T item) throws IOException;
  }

  private Waiting() {}

  /** Returns whether the probe passed in time. */
  static boolean until(Probe probe, Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!passes(probe)) {
      if (System.nanoTime() - deadline > 0) {
        return false;
      }
      Uninterruptibles.sleepUninterruptibly(POLL_INTERVAL);
    }
    return true;
  }

  /** Lets every step finish even if one fails, so that nothing starts behind a cleanup's back. */
  static <T> void inParallel(Collection<T> items, Step<T> step) throws IOException {
    try {
      CompletableFuture.allOf(
              items.stream().map(item -> begin(item, step)).toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof UncheckedIOException failure) {
        throw new IOException(Throwables.getRootCause(failure).getMessage(), failure);
      }
      throw e;
    }
  }

  private static <T> CompletableFuture<Void> begin(T item, Step<T> step) {
    return CompletableFuture.runAsync(
        () -> {
          try {
            step.apply(item);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        task -> new Thread(task, "launcher").start());
  }

  private static boolean passes(Probe probe) {
    try {
      return probe.passes();
    } catch (IOException notYet) {
      return false;
    }
  }
}
