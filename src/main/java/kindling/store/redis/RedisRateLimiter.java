package kindling.store.redis;

import static io.vertx.core.Future.failedFuture;

import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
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
          local cost = interval * tonumber(ARGV[5])
          local stored, untilFull = redis.call('GET', KEYS[1]), cost
          if stored then
            local fullSeconds, fullNanos = struct.unpack('>dd', stored)
            untilFull = math.max(0, (fullSeconds - seconds) * 1e9 + fullNanos - nanos) + cost
          end
          untilFull = math.max(0, untilFull)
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
    return spend(1, rate, key, now)
        .recover(failure -> orElse(failure, () -> standIn.take(rate, key, now)));
  }

  @Override
  public Future<Void> giveBack(Rate rate, Object key, Instant now) {
    return spend(-1, rate, key, now)
        .<Void>mapEmpty()
        .recover(failure -> orElse(failure, () -> standIn.giveBack(rate, key, now)));
  }

  private Future<Duration> spend(int tokens, Rate rate, Object key, Instant now) {
    return TAKE.run(
            link,
            List.of(link.key("rate:" + rate.name().replace(' ', '-'), key)),
            call ->
                call.arg(now.getEpochSecond())
                    .arg(now.getNano())
                    .arg(rate.interval().toNanos())
                    .arg(rate.burst())
                    .arg(tokens))
        .map(wait -> Duration.ofNanos(wait.toLong()));
  }

  private static <T> Future<T> orElse(Throwable failure, Supplier<Future<T>> duringOutage) {
    return failure instanceof Refusal ? duringOutage.get() : failedFuture(failure);
  }
}
