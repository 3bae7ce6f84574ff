package kindling.store.redis;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import kindling.swipe.LikeCap;
import kindling.swipe.Swipe;
import kindling.swipe.SwipeStore;

/**
 * Each person's recent likes as a sorted set, read back from the record when missing: a wipe
 * refunds nothing. While Redis is down new likes are refused, as it would never hear of them.
 */
public final class RedisLikeCap implements LikeCap {
  private static final long UNKNOWN = -1;

  // The arguments after the fifth are the recorded likes, as times and targets.
  private static final Script SPEND =
      new Script(
          """
          local likes, max, window, recorded = KEYS[1], tonumber(ARGV[1]), ARGV[2], ARGV[3] == '1'
          local now, target = ARGV[4], ARGV[5]
          if not recorded and redis.call('EXISTS', likes) == 0 then return -1 end
          for i = 6, #ARGV, 2 do redis.call('ZADD', likes, 'NX', ARGV[i], ARGV[i + 1]) end
          local cutoff, wait = now - window, 0
          redis.call('ZREMRANGEBYSCORE', likes, '-inf', cutoff)
          if not redis.call('ZSCORE', likes, target) then
            if redis.call('ZCARD', likes) < max then
              redis.call('ZADD', likes, now, target)
            else
              wait = redis.call('ZRANGE', likes, -max, -max, 'WITHSCORES')[2] - cutoff
            end
          end
          redis.call('PEXPIRE', likes, window)
          return wait
          """);

  private final RedisLink link;
  private final SwipeStore swipes;

  public RedisLikeCap(RedisLink link, SwipeStore swipes) {
    this.link = link;
    this.swipes = swipes;
  }

  @Override
  public Future<Duration> spend(Swipe like, int max) {
    return spend(like, max, Optional.empty())
        .compose(wait -> wait == UNKNOWN ? spendFromRecord(like, max) : succeededFuture(wait))
        .map(Duration::ofMillis);
  }

  private Future<Long> spendFromRecord(Swipe like, int max) {
    return swipes
        .likesSince(like.swiper(), like.at().minus(WINDOW))
        .compose(recorded -> spend(like, max, Optional.of(recorded)));
  }

  private Future<Long> spend(Swipe like, int max, Optional<List<Swipe>> recorded) {
    return SPEND
        .run(
            link,
            List.of(link.key("likes", like.swiper())),
            call -> {
              call.arg(max).arg(WINDOW.toMillis()).arg(recorded.isPresent() ? 1 : 0);
              add(like, call);
              recorded.orElse(List.of()).forEach(earlier -> add(earlier, call));
            })
        .map(Response::toLong);
  }

  private static void add(Swipe like, Request call) {
    call.arg(like.at().toEpochMilli()).arg(PackedIds.pack(List.of(like.target())));
  }
}
