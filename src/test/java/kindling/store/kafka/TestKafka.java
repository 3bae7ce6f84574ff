package kindling.store.kafka;

import static kindling.testing.Async.VERTX;
import static kindling.testing.Async.get;

import com.google.common.net.HostAndPort;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import kindling.testing.TestServices;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Topics and groups of a test's own. */
public final class TestKafka {
  private TestKafka() {}

  public static Brokers newBrokers() {
    return brokersAt(TestServices.kafka(), Duration.ofSeconds(20));
  }

  static Brokers brokersAt(String server, Duration timeout) {
    String prefix = UUID.randomUUID() + ".";
    return new Brokers(
        List.of(HostAndPort.fromString(server)),
        prefix,
        prefix,
        2,
        1,
        Brokers.Mechanism.PLAIN,
        "",
        "",
        false,
        "",
        timeout);
  }

  public static Topics open(Brokers brokers) {
    Topics topics = new Topics(VERTX, brokers, () -> {});
    get(topics.start());
    return topics;
  }

  /** Everything on a topic so far, as another system would read it. */
  public static List<ConsumerRecord<String, String>> recordsOf(Brokers brokers, String suffix) {
    String topic = brokers.topicPrefix() + suffix;
    List<TopicPartition> partitions =
        IntStream.range(0, brokers.partitions())
            .mapToObj(n -> new TopicPartition(topic, n))
            .toList();
    Map<String, Object> settings = new HashMap<>(brokers.forConsumer(""));
    settings.remove("group.id");
    try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(settings)) {
      consumer.assign(partitions);
      long count = consumer.endOffsets(partitions).values().stream().mapToLong(end -> end).sum();
      List<ConsumerRecord<String, String>> records = new ArrayList<>();
      while (records.size() < count) {
        consumer.poll(Duration.ofMillis(100)).forEach(records::add);
      }
      return records;
    }
  }
}
