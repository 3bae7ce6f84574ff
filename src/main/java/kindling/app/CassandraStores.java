package kindling.app;

import io.vertx.core.Vertx;
import java.util.function.BooleanSupplier;
import kindling.chat.MessageStore;
import kindling.match.Matches;
import kindling.match.PairStore;
import kindling.notify.Notifier;
import kindling.safety.BlockStore;
import kindling.store.cassandra.CassandraBlockStore;
import kindling.store.cassandra.CassandraMessageStore;
import kindling.store.cassandra.CassandraPairStore;
import kindling.store.cassandra.CassandraSwipeStore;
import kindling.store.cassandra.Keyspace;
import kindling.store.cassandra.Ring;
import kindling.store.kafka.KafkaPairLog;
import kindling.swipe.SwipeStore;

/** What a cluster keeps in Cassandra. */
record CassandraStores(
    SwipeStore swipes,
    PairStore pairs,
    MessageStore messages,
    BlockStore blocks,
    BooleanSupplier ready) {

  static Ring read(SettingValues values) {
    boolean tls = values.get("cassandra.tls").flag();
    return new Ring(
        values.get("cassandra.contactPoints").servers(9042),
        values.get("cassandra.datacenter").requiredText(),
        values
            .get("cassandra.keyspace")
            .matching("[a-z][a-z0-9_]{0,47}", "up to 48 of a-z, 0-9 and _, starting with a letter"),
        values.get("cassandra.replication").integer(1, 9),
        values.get("cassandra.username").text(),
        values.get("cassandra.password").text(),
        tls,
        values.get("cassandra.caFile").caFile(tls),
        values.get("cassandra.timeout").duration());
  }

  /**
   * Connects, migrates, and starts finishing the blocks and unmatches that other pods left.
   *
   * @param resync runs once things are calm after a call with an unknown outcome
   */
  static CassandraStores open(
      Platform platform, KafkaStores kafka, Notifier notifier, Runnable resync) {
    Vertx vertx = platform.vertx();
    Keyspace keyspace =
        Lifecycle.await(
            "cassandra.contactPoints: cannot use Cassandra",
            Keyspace.open(vertx, platform.settings().cassandra(), resync));
    platform.lifecycle().onStop(keyspace::close);

    KafkaPairLog log = kafka.pairLog();
    CassandraPairStore pairs = new CassandraPairStore(keyspace, log);
    CassandraBlockStore blocks = new CassandraBlockStore(vertx, keyspace, pairs, log);
    platform
        .lifecycle()
        .own(
            log.completeWith(
                platform.settings().kafka().soon(),
                blocks::complete,
                couple -> Matches.announceEnd(notifier, couple)));
    return new CassandraStores(
        new CassandraSwipeStore(keyspace),
        pairs,
        new CassandraMessageStore(vertx, keyspace),
        blocks,
        keyspace::isReachable);
  }
}
