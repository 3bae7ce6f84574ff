package kindling.app;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import kindling.notify.Switchboard;

/** Sends sockets away one by one, so that they do not all fall on the other pods at once. */
final class Drain {
  private Drain() {}

  /**
   * Blocks for the whole period, also with no socket open: the load balancer needs that time to
   * notice that the pod is no longer ready.
   */
  static void over(Duration period, List<? extends Switchboard.Line> lines) {
    long start = System.nanoTime();
    long gap = period.toNanos() / (lines.size() + 1);
    for (int i = 0; i < lines.size(); i++) {
      sleepUntil(start + gap * (i + 1));
      lines.get(i).dismiss();
    }
    sleepUntil(start + period.toNanos());
  }

  private static void sleepUntil(long nanoTime) {
    Uninterruptibles.sleepUninterruptibly(nanoTime - System.nanoTime(), TimeUnit.NANOSECONDS);
  }
}
