package kindling.app;

import com.google.common.base.Strings;
import io.vertx.redis.client.ProtocolVersion;
import io.vertx.redis.client.RedisClientType;
import io.vertx.redis.client.RedisOptions;
import java.net.URI;
import java.util.List;
import java.util.function.BooleanSupplier;
import kindling.core.RateLimiter;
import kindling.deck.DeckStore;
import kindling.store.local.LocalRateLimiter;
import kindling.store.redis.RedisDeckStore;
import kindling.store.redis.RedisLikeCap;
import kindling.store.redis.RedisLink;
import kindling.store.redis.RedisNotifier;
import kindling.store.redis.RedisRateLimiter;
import kindling.store.redis.RedisServer;
import kindling.swipe.LikeCap;
import kindling.swipe.SwipeStore;

/**
 * The stores on Redis.
 *
 * @param notifier also the presence
 */
record RedisStores(DeckStore decks, RateLimiter limiter, RedisLink link, RedisNotifier notifier) {

  static RedisServer read(SettingValues values) {
    List<URI> urls = values.get("redis.urls").urls("redis", "rediss");
    boolean cluster = values.get("redis.type").choice(Type.class) == Type.CLUSTER;
    if (urls.size() > 1 && !cluster) {
      throw values.get("redis.urls").invalid("must be one URL unless redis.type is cluster");
    }
    RedisOptions options =
        new RedisOptions()
            .setType(cluster ? RedisClientType.CLUSTER : RedisClientType.STANDALONE)
            .setPreferredProtocolVersion(ProtocolVersion.RESP3)
            .setUser(Strings.emptyToNull(values.get("redis.username").text()))
            .setPassword(Strings.emptyToNull(values.get("redis.password").text()));
    urls.forEach(url -> options.addConnectionString(url.toString()));
    ClientTls.configure(
        options.getNetClientOptions().setHostnameVerificationAlgorithm("HTTPS"),
        urls.get(0).getScheme().equals("rediss"),
        values,
        "redis");
    return new RedisServer(
        options, values.get("redis.keyPrefix").slug(), values.get("redis.timeout").duration());
  }

  static RedisStores open(Platform platform) {
    RedisServer server = platform.settings().redis();
    RedisLink link = platform.lifecycle().own(new RedisLink(platform.vertx(), server));
    RedisNotifier notifier =
        new RedisNotifier(platform.vertx(), server, link, platform.bus(), platform.switchboard());
    platform.lifecycle().onStop(notifier::stop);
    Lifecycle.await("redis.urls: cannot use Redis", link.start().compose(up -> notifier.start()));
    return new RedisStores(
        new RedisDeckStore(link),
        new RedisRateLimiter(link, new LocalRateLimiter()),
        link,
        notifier);
  }

  /** It reads {@code swipes} when Redis has forgotten someone. */
  LikeCap likeCap(SwipeStore swipes) {
    return new RedisLikeCap(link, swipes);
  }

  BooleanSupplier ready() {
    return link::isReachable;
  }

  private enum Type {
    STANDALONE,
    CLUSTER
  }
}
