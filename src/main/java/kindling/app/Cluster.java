package kindling.app;

import static io.vertx.core.Future.succeededFuture;

import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import kindling.core.StartupException;
import kindling.deck.Indexer;
import kindling.profile.ProfileStore;
import kindling.store.postgres.Database;
import kindling.store.postgres.PgAccountStore;
import kindling.store.postgres.PgCodeStore;
import kindling.store.postgres.PgPhotoJournal;
import kindling.store.postgres.PgProfileStore;
import kindling.store.postgres.PgSessionStore;
import kindling.store.postgres.Schema;

/**
 * Cluster mode: one of many pods. It caches no session, profile or pair, so whatever one pod has
 * acknowledged holds on all of them.
 */
final class Cluster {
  private Cluster() {}

  static Stores open(Platform platform) {
    if (platform.demo()) {
      throw new StartupException("--demo needs mode to be solo");
    }
    // First, so that a solo server's database is refused before anything is created elsewhere.
    Database database = openDatabase(platform);
    ProfileStore profiles = new PgProfileStore(database);

    RedisStores redis = RedisStores.open(platform);
    // A write with an unknown outcome was not announced, and its people may be on any pod.
    Runnable resync = redis.notifier()::resyncEverywhere;
    KafkaStores kafka = KafkaStores.open(platform, resync);
    CassandraStores cassandra = CassandraStores.open(platform, kafka, redis.notifier(), resync);
    ElasticStores elastic = ElasticStores.open(platform, profiles);
    kafka.feed(platform, profiles, new Indexer(elastic.geoIndex(), platform.settings().profile()));

    return new Stores(
        new PgAccountStore(database),
        new PgCodeStore(database),
        new PgSessionStore(database),
        profiles,
        elastic.geoIndex(),
        redis.decks(),
        cassandra.swipes(),
        kafka.likeLog(),
        redis.likeCap(cassandra.swipes()),
        cassandra.pairs(),
        cassandra.messages(),
        cassandra.blocks(),
        new PgPhotoJournal(database),
        redis.limiter(),
        redis.notifier(),
        redis.notifier(),
        new Health(
            database::isReachable,
            Map.of(
                "cassandra", cassandra.ready(),
                "kafka", kafka.ready(),
                "redis", redis.ready(),
                "elasticsearch", elastic.keeper()::isServing)));
  }

  private static Database openDatabase(Platform platform) {
    Settings.Postgres settings = platform.settings().postgres();
    PostgresLink postgres =
        PostgresLink.to(
            settings.server().orElseThrow(),
            settings.poolSize(),
            platform.vertx(),
            platform.lifecycle());
    // Only once: during an upgrade, a pod that reconnects finds a newer schema and must go on.
    AtomicBoolean prepared = new AtomicBoolean();
    postgres.watch(
        connection ->
            prepared.getAndSet(true)
                ? succeededFuture()
                : Schema.prepare(connection, Schema.Kind.CLUSTER),
        platform.switchboard()::resyncAll);
    postgres.deleteExpiredRows(platform);
    return postgres.database();
  }
}
