package kindling.core;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;

/** Token buckets. They are derived state: a lost bucket starts full. */
public interface RateLimiter {
  /**
   * Atomically takes a token from the bucket of this rate and key.
   *
   * @param key an id or a string, with a {@code toString} that identifies it
   * @return zero if a token was taken; otherwise nothing was, and this is the wait for the next
   */
  Future<Duration> take(Rate rate, Object key, Instant now);

  /** Puts back a token that was taken for work that the server then failed to do. */
  Future<Void> giveBack(Rate rate, Object key, Instant now);

  /** Takes a token, or fails with {@link Code#RATE_LIMITED}. */
  default Future<Void> require(Rate rate, Object key, Instant now) {
    return take(rate, key, now)
        .compose(
            wait ->
                wait.isZero()
                    ? succeededFuture()
                    : failedFuture(
                        new Refusal(Code.RATE_LIMITED, "too many " + rate.name(), wait)));
  }
}
