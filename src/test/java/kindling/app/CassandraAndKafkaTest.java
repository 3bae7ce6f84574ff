package kindling.app;

import static kindling.testing.Async.VERTX;
import static kindling.testing.Async.eventually;
import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import kindling.core.Json;
import kindling.core.Position;
import kindling.core.StartupException;
import kindling.core.UserId;
import kindling.match.Couple;
import kindling.match.Matches;
import kindling.notify.Event;
import kindling.notify.Notifier;
import kindling.safety.Block;
import kindling.store.cassandra.Closure;
import kindling.store.cassandra.TestCassandra;
import kindling.store.kafka.TestKafka;
import kindling.testing.TestServices;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The two services opened from settings, with work that a dead pod left behind. */
class CassandraAndKafkaTest {
  @Test
  void whatAPodOnlyLoggedIsFinishedAndAnnounced() {
    try (Lifecycle lifecycle = new Lifecycle()) {
      Platform platform = platform(lifecycle);
      Overheard sockets = new Overheard(new CopyOnWriteArrayList<>());
      KafkaStores kafka = KafkaStores.open(platform, () -> {});
      CassandraStores cassandra = CassandraStores.open(platform, kafka, sockets, () -> {});
      Block block = new Block(UserId.random(), UserId.random(), now());
      Couple couple = block.couple();
      Instant matchedAt = block.at().minusSeconds(1);
      get(cassandra.pairs().open(couple, matchedAt));

      get(
          kafka
              .pairLog()
              .closing(
                  new Closure(
                      UUID.randomUUID(),
                      couple,
                      block.at(),
                      new Closure.Blocker(block.blocker(), 0))));

      String event = "{\"type\":\"%s\",\"matchId\":\"%s\",\"users\":[\"%s\",\"%s\"],\"at\":%s}";
      eventually(
          () ->
              assertThat(TestKafka.recordsOf(platform.settings().kafka().brokers(), "matches"))
                  .extracting(ConsumerRecord::value)
                  .containsExactly(
                      event.formatted(
                          "matched",
                          couple.id(),
                          couple.low(),
                          couple.high(),
                          Json.text(matchedAt)),
                      event.formatted(
                          "ended",
                          couple.id(),
                          couple.low(),
                          couple.high(),
                          Json.text(block.at()))));
      assertThat(sockets.pushes())
          .containsExactly(
              Map.entry(couple.low(), new Matches.Unmatched(couple.id())),
              Map.entry(couple.high(), new Matches.Unmatched(couple.id())));
      assertThat(get(cassandra.blocks().blocksBy(block.blocker(), Position.START, 9)))
          .containsExactly(block);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "cassandra.keyspace, a\"b",
    "cassandra.contactPoints, ''",
    "cassandra.contactPoints, host:port",
    "cassandra.tls, yes",
    "cassandra.caFile, ca.pem",
    "kafka.bootstrapServers, :9092",
    "kafka.topicPrefix, a b",
    "kafka.mechanism, none",
    "kafka.reconcile.late, 7d"
  })
  void aBadSettingIsNamed(String name, String value) {
    assertThatThrownBy(() -> Settings.from(SettingValues.defaults().with(name, value, "a test")))
        .isInstanceOf(StartupException.class)
        .hasMessageStartingWith(name);
  }

  private static Platform platform(Lifecycle lifecycle) {
    InetSocketAddress node = TestServices.cassandra().contactPoints().get(0);
    String prefix = UUID.randomUUID() + ".";
    SettingValues values = SettingValues.defaults();
    Map.of(
            "cassandra.contactPoints",
            node.getHostString() + ":" + node.getPort(),
            "cassandra.keyspace",
            TestCassandra.KEYSPACE,
            "cassandra.replication",
            "1",
            "kafka.bootstrapServers",
            TestServices.kafka(),
            "kafka.topicPrefix",
            prefix,
            "kafka.groupPrefix",
            prefix,
            "kafka.partitions",
            "1",
            "kafka.replication",
            "1",
            "kafka.reconcile.soon",
            "1ms")
        .forEach((name, value) -> values.with(name, value, "a test"));
    return new Platform(
        Settings.from(values),
        false,
        "",
        Clock.systemUTC(),
        VERTX,
        null,
        null,
        null,
        null,
        lifecycle,
        null);
  }

  private record Overheard(List<Map.Entry<UserId, Event>> pushes) implements Notifier {
    @Override
    public void push(UserId user, Event event) {
      pushes.add(Map.entry(user, event));
    }

    @Override
    public void recheckSessions(UserId user) {
      throw new AssertionError("no session ended");
    }
  }
}
