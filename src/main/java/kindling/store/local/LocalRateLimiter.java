package kindling.store.local;

import static io.vertx.core.Future.succeededFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.math.LongMath;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import kindling.core.Rate;
import kindling.core.RateLimiter;

/** Token buckets, each held as one number: the time at which it will be full again. */
public final class LocalRateLimiter implements RateLimiter {
  private static final int MAX_KEYS_PER_RATE = 200_000;

  private final Map<String, Cache<Object, AtomicLong>> bucketsByRate = new ConcurrentHashMap<>();

  @Override
  public Future<Duration> take(Rate rate, Object key, Instant now) {
    AtomicLong fullAt = bucket(rate, key);
    long nanos = now.getEpochSecond() * 1_000_000_000 + now.getNano();
    long interval = rate.interval().toNanos();
    while (true) {
      long before = fullAt.get();
      long after = Math.max(before, nanos) + interval;
      long shortfall = after - nanos - LongMath.saturatedMultiply(interval, rate.burst());
      if (shortfall > 0) {
        return succeededFuture(Duration.ofNanos(shortfall));
      }
      if (fullAt.compareAndSet(before, after)) {
        return succeededFuture(Duration.ZERO);
      }
    }
  }

  @Override
  public Future<Void> giveBack(Rate rate, Object key, Instant now) {
    bucket(rate, key).addAndGet(-rate.interval().toNanos());
    return succeededFuture();
  }

  private AtomicLong bucket(Rate rate, Object key) {
    return bucketsByRate
        .computeIfAbsent(
            rate.name(), name -> Caffeine.newBuilder().maximumSize(MAX_KEYS_PER_RATE).build())
        .get(key, fresh -> new AtomicLong());
  }
}
