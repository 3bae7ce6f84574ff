package kindling.swipe;

import io.vertx.core.Future;
import java.time.Duration;

/** Counts the distinct people whom someone has liked within a sliding window. */
public interface LikeCap {
  Duration WINDOW = Duration.ofHours(24);

  /**
   * Atomically counts the like's target, unless {@code max} others are counted. A target that is
   * already counted costs nothing, so a double tap or a retry spends one.
   *
   * @return zero if it is counted; otherwise the wait until the oldest like leaves the window
   */
  Future<Duration> spend(Swipe like, int max);
}
