package kindling.store.kafka;

import static io.vertx.core.Future.succeededFuture;
import static kindling.testing.Async.VERTX;
import static kindling.testing.Async.eventually;
import static kindling.testing.Async.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.profile.Profile;
import kindling.profile.ProfileStore;
import kindling.store.postgres.PgProfileStore;
import kindling.testing.TestPostgres;
import kindling.tools.services.Kafka;
import kindling.tools.services.Launcher;
import org.junit.jupiter.api.Test;

/** Has a broker of its own, which it freezes. */
class KafkaOutageTest {
  @Test
  void aSilentBrokerGivesRefusalsAndEverythingResumesAfterIt() throws Exception {
    Launcher launcher = Launcher.temporary();
    Kafka kafka = Kafka.in(launcher);
    kafka.start();
    AtomicInteger resyncs = new AtomicInteger();
    Topics topics =
        new Topics(
            VERTX,
            TestKafka.brokersAt(kafka.bootstrapServers(), Duration.ofSeconds(2)),
            resyncs::incrementAndGet);
    eventually(() -> assertThatCode(() -> get(topics.start())).doesNotThrowAnyException());
    ProfileStore profiles = new PgProfileStore(TestPostgres.newDatabase());
    ProfileFeed feed = new ProfileFeed(topics, profiles);
    List<Profile> indexed = new CopyOnWriteArrayList<>();
    Profile changed = Profile.blank(UserId.random()).withVersion(1);

    try (AutoCloseable ignored =
        feed.indexWith(chunk -> succeededFuture(indexed.addAll(chunk)).mapEmpty())) {
      get(profiles.save(changed));
      kafka.process().freeze();
      assertThatThrownBy(() -> get(feed.relay())).hasMessage("the event log is unavailable");
      eventually(() -> assertThat(topics.isReachable()).isFalse());
      assertThat(topics.send(Topic.LIKES, "key", "value").cause()).isInstanceOf(Refusal.class);

      kafka.process().thaw();
      eventually(
          () -> {
            get(feed.relay().otherwiseEmpty());
            assertThat(indexed).containsOnly(changed);
            assertThat(resyncs).hasPositiveValue();
          });
    } finally {
      topics.close();
      launcher.wipeAll();
    }
  }
}
