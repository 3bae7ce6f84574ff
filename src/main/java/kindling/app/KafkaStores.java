package kindling.app;

import com.google.common.base.Throwables;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import kindling.core.StartupException;
import kindling.deck.Indexer;
import kindling.profile.ProfileStore;
import kindling.store.kafka.Brokers;
import kindling.store.kafka.KafkaLikeLog;
import kindling.store.kafka.KafkaPairLog;
import kindling.store.kafka.ProfileFeed;
import kindling.store.kafka.Topics;
import kindling.swipe.LikeLog;
import org.apache.kafka.common.KafkaException;

/** What a cluster sends through Kafka. */
record KafkaStores(Topics topics, LikeLog likeLog, KafkaPairLog pairLog) {
  private static final Duration RELAY_PAUSE = Duration.ofMillis(200);
  private static final Duration LONGEST_DELAY = Duration.ofDays(3);

  /** The brokers, and how long after it was logged each pass reruns a record. */
  record Config(Brokers brokers, Duration soon, Duration late) {}

  static Config read(SettingValues values) {
    boolean tls = values.get("kafka.tls").flag();
    return new Config(
        new Brokers(
            values.get("kafka.bootstrapServers").servers(9092),
            prefix(values.get("kafka.topicPrefix")),
            prefix(values.get("kafka.groupPrefix")),
            values.get("kafka.partitions").integer(1, 1000),
            values.get("kafka.replication").integer(1, 9),
            values.get("kafka.mechanism").choice(Brokers.Mechanism.class),
            values.get("kafka.username").text(),
            values.get("kafka.password").text(),
            tls,
            values.get("kafka.caFile").caFile(tls),
            values.get("kafka.timeout").duration()),
        delay(values.get("kafka.reconcile.soon")),
        delay(values.get("kafka.reconcile.late")));
  }

  /**
   * Connects and creates the topics.
   *
   * @param resync runs once things are calm after a write with an unknown outcome
   */
  static KafkaStores open(Platform platform, Runnable resync) {
    Config config = platform.settings().kafka();
    String problem = "kafka.bootstrapServers: cannot use Kafka";
    try {
      Topics topics = new Topics(platform.vertx(), config.brokers(), resync);
      platform.lifecycle().onStop(topics::close);
      Lifecycle.await(problem, topics.start());
      return new KafkaStores(
          topics, new KafkaLikeLog(topics, config.soon(), config.late()), new KafkaPairLog(topics));
    } catch (KafkaException e) {
      throw new StartupException(problem, Throwables.getRootCause(e));
    }
  }

  /** Keeps the index in step with the profiles, whose store must not be a cache. */
  void feed(Platform platform, ProfileStore profiles, Indexer indexer) {
    ProfileFeed feed = new ProfileFeed(topics, profiles);
    platform.lifecycle().own(feed.indexWith(indexer::index));
    platform.repeat("Relaying profile changes", RELAY_PAUSE, feed::relay);
  }

  BooleanSupplier ready() {
    return topics::isReachable;
  }

  private static String prefix(Setting setting) {
    return setting.matching(
        "[\\w.-]{1,200}", "up to 200 letters, digits, dots, dashes and underscores");
  }

  private static Duration delay(Setting setting) {
    if (setting.duration().compareTo(LONGEST_DELAY) > 0) {
      throw setting.invalid("must be at most 3d, or records could expire before their turn");
    }
    return setting.duration();
  }
}
