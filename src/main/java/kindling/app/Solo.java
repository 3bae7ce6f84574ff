package kindling.app;

import io.vertx.pgclient.PgConnectOptions;
import java.time.Duration;
import java.util.Map;
import kindling.deck.GeoIndex;
import kindling.deck.Indexer;
import kindling.match.PairStore;
import kindling.profile.ProfileStore;
import kindling.store.local.CachedProfileStore;
import kindling.store.local.CachedSessionStore;
import kindling.store.local.LocalDeckStore;
import kindling.store.local.LocalGeoIndex;
import kindling.store.local.LocalLikeCap;
import kindling.store.local.LocalNotifier;
import kindling.store.local.LocalRateLimiter;
import kindling.store.postgres.Database;
import kindling.store.postgres.EmbeddedPostgres;
import kindling.store.postgres.PgAccountStore;
import kindling.store.postgres.PgBlockStore;
import kindling.store.postgres.PgCodeStore;
import kindling.store.postgres.PgLikeLog;
import kindling.store.postgres.PgMessageStore;
import kindling.store.postgres.PgPairStore;
import kindling.store.postgres.PgPhotoJournal;
import kindling.store.postgres.PgProfileStore;
import kindling.store.postgres.PgSessionStore;
import kindling.store.postgres.PgSwipeStore;
import kindling.store.postgres.Schema;
import kindling.store.postgres.SoloLock;
import kindling.swipe.SwipeStore;

/** Solo mode: PostgreSQL as the record, and everything derived in this process. */
final class Solo {
  // The pools, the lock's connection, and room for an operator's psql.
  private static final int CONNECTIONS_BESIDE_POOL = 100;

  private Solo() {}

  static Stores open(Platform platform) {
    Settings settings = platform.settings();
    long cacheBytes = settings.capacity().cacheBytes();
    PgConnectOptions server = settings.postgres().server().orElseGet(() -> startEmbedded(platform));
    PostgresLink postgres =
        PostgresLink.to(
            server, settings.postgres().poolSize(), platform.vertx(), platform.lifecycle());
    Database database = postgres.database();

    CachedSessionStore sessions =
        new CachedSessionStore(new PgSessionStore(database), cacheBytes / 10);
    lock(platform, postgres, sessions);

    GeoIndex geoIndex = new LocalGeoIndex();
    Indexer indexer = new Indexer(geoIndex, settings.profile());
    ProfileStore profiles =
        new CachedProfileStore(new PgProfileStore(database), indexer::index, cacheBytes * 4 / 10);
    Lifecycle.await("cannot load the profiles", profiles.scan(indexer::index));
    platform.repeat(
        "Indexing profiles", Duration.ofMillis(500), () -> profiles.drainChanges(indexer::index));
    postgres.deleteExpiredRows(platform);

    SwipeStore swipes = new PgSwipeStore(database);
    PairStore pairs = new PgPairStore(database);
    LocalNotifier notifier = new LocalNotifier(platform.bus(), platform.switchboard());
    return new Stores(
        new PgAccountStore(database),
        new PgCodeStore(database),
        sessions,
        profiles,
        geoIndex,
        new LocalDeckStore(cacheBytes * 3 / 10),
        swipes,
        new PgLikeLog(platform.vertx(), database, pairs),
        new LocalLikeCap(swipes, cacheBytes * 2 / 10),
        pairs,
        new PgMessageStore(database),
        new PgBlockStore(database),
        new PgPhotoJournal(database),
        new LocalRateLimiter(),
        notifier,
        notifier,
        new Health(database::isReachable, Map.of()));
  }

  private static PgConnectOptions startEmbedded(Platform platform) {
    DataDirectory directory = platform.directory();
    EmbeddedPostgres embedded =
        EmbeddedPostgres.start(
            directory.folder("postgres"),
            directory.secret("postgres-password"),
            platform.settings().postgres().poolSize() + CONNECTIONS_BESIDE_POOL);
    return platform.lifecycle().own(embedded).connectOptions();
  }

  private static void lock(Platform platform, PostgresLink postgres, CachedSessionStore sessions) {
    Schema.Kind kind = platform.demo() ? Schema.Kind.DEMO : Schema.Kind.SOLO;
    SoloLock lock =
        new SoloLock(() -> platform.abort().accept("another process has taken over the database"));
    postgres.watch(
        connection -> lock.acquire(connection, () -> Schema.prepare(connection, kind)),
        () -> {
          sessions.forgetAll();
          platform.switchboard().resyncAll();
        });
  }
}
