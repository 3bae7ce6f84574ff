package kindling.store.redis;

import io.vertx.redis.client.RedisOptions;
import java.time.Duration;

/**
 * Which Redis to use, and how.
 *
 * @param options the addresses, credentials and TLS settings, and whether it is a cluster
 * @param keyPrefix starts every key and channel
 * @param timeout how long Redis may take to answer before it counts as down
 */
public record RedisServer(RedisOptions options, String keyPrefix, Duration timeout) {}
