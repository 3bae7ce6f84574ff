package kindling.core;

import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static kindling.testing.Async.race;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** What every {@link RateLimiter} must do. */
public interface RateLimiterContract {
  Rate TEN_A_MINUTE = new Rate("things", Duration.ofSeconds(6), 30);

  RateLimiter limiter();

  private long granted(Rate rate, Object key, Instant at) {
    return race(50, n -> limiter().take(rate, key, at)).stream().filter(Duration::isZero).count();
  }

  @Test
  default void aBucketGivesItsBurstAndThenItsRate() {
    UserId key = UserId.random();
    Instant start = now();
    assertThat(granted(TEN_A_MINUTE, key, start)).isEqualTo(30);
    assertThat(get(limiter().take(TEN_A_MINUTE, key, start.plusSeconds(2)))).hasSeconds(4);
    assertThat(granted(TEN_A_MINUTE, key, start.plusSeconds(60))).isEqualTo(10);
    assertThat(granted(TEN_A_MINUTE, key, start.plusSeconds(86_400))).isEqualTo(30);
  }

  @Test
  default void aTokenGivenBackCanBeTakenAgainButNeverOverfills() {
    UserId key = UserId.random();
    Instant start = now();
    get(limiter().giveBack(TEN_A_MINUTE, key, start));
    assertThat(granted(TEN_A_MINUTE, key, start)).isEqualTo(30);
    get(limiter().giveBack(TEN_A_MINUTE, key, start));
    assertThat(granted(TEN_A_MINUTE, key, start)).isEqualTo(1);
  }

  @Test
  default void keysAndRatesHaveBucketsOfTheirOwn() {
    UserId key = UserId.random();
    granted(TEN_A_MINUTE, key, now());
    assertThat(granted(TEN_A_MINUTE, UserId.random(), now())).isEqualTo(30);
    assertThat(granted(new Rate("other things", Duration.ofHours(1), 2), key, now())).isEqualTo(2);
  }

  @Test
  default void aRateOutOfReachRefusesNothing() {
    assertThat(granted(new Rate("load", Duration.ofNanos(1000), 1_000_000), UserId.random(), now()))
        .isEqualTo(50);
  }
}
