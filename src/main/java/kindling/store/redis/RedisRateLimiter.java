package kindling.store.redis;

import static io.vertx.core.Future.failedFuture;

import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import kindling.core.Rate;
import kindling.core.RateLimiter;
import kindling.core.Refusal;

/** Token buckets that all pods share, each held as the time at which it will be full again. */
public final class RedisRateLimiter implements RateLimiter {
  // Lua's numbers are doubles, which cannot hold a date in nanoseconds: hence seconds and nanos.
  // A key outlives its bucket's refill by a minute, since Redis goes by another clock.
  private static final Script TAKE =
      new Script(
          """
          local seconds, nanos = tonumber(ARGV[1]), tonumber(ARGV[2])
          local interval, burst = tonumber(ARGV[3]), tonumber(ARGV[4])
          local stored, untilFull = redis.call('GET', KEYS[1]), interval
          if stored then
            local fullSeconds, fullNanos = struct.unpack('>dd', stored)
            untilFull = math.max(0, (fullSeconds - seconds) * 1e9 + fullNanos - nanos) + interval
          end
          if untilFull > interval * burst then return math.ceil(untilFull - interval * burst) end
          redis.call('SET', KEYS[1], struct.pack('>dd', seconds, nanos + untilFull),
            'EX', math.ceil(untilFull / 1e9) + 60)
          return 0
          """);

  private final RedisLink link;
  private final RateLimiter standIn;

  /** The stand-in counts while Redis cannot, so that chat and sign-in stay up and stay limited. */
  public RedisRateLimiter(RedisLink link, RateLimiter standIn) {
    this.link = link;
    this.standIn = standIn;
  }

  @Override
  public Future<Duration> take(Rate rate, Object key, Instant now) {
    return TAKE.run(
            link,
            List.of(link.key("rate:" + rate.name().replace(' ', '-'), key)),
            call ->
                call.arg(now.getEpochSecond())
                    .arg(now.getNano())
                    .arg(rate.interval().toNanos())
                    .arg(rate.burst()))
        .map(wait -> Duration.ofNanos(wait.toLong()))
        .recover(
            failure ->
                failure instanceof Refusal ? standIn.take(rate, key, now) : failedFuture(failure));
  }
}
