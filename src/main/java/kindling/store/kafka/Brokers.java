package kindling.store.kafka;

import com.google.common.base.Joiner;
import com.google.common.net.HostAndPort;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * How to reach Kafka, and what to call things there.
 *
 * @param partitions of each topic that has yet to be created, as is {@code replication}
 * @param username empty for no authentication
 * @param caFile PEM certificates to trust; empty for the JVM's own
 */
public record Brokers(
    List<HostAndPort> bootstrapServers,
    String topicPrefix,
    String groupPrefix,
    int partitions,
    int replication,
    Mechanism mechanism,
    String username,
    String password,
    boolean tls,
    String caFile,
    Duration timeout) {

  private static final Duration SETUP_TIMEOUT = Duration.ofSeconds(20);

  /** How the password is presented. */
  public enum Mechanism {
    PLAIN,
    SCRAM_SHA_256,
    SCRAM_SHA_512
  }

  String nameOf(Topic topic) {
    return topicPrefix + topic.suffix();
  }

  Map<String, String> forAdmin() {
    Map<String, String> settings = common();
    settings.put("request.timeout.ms", millis(SETUP_TIMEOUT));
    settings.put("default.api.timeout.ms", millis(SETUP_TIMEOUT));
    return settings;
  }

  Map<String, String> forProducer() {
    Map<String, String> settings = common();
    settings.put("key.serializer", StringSerializer.class.getName());
    settings.put("value.serializer", StringSerializer.class.getName());
    settings.put("acks", "all");
    settings.put("enable.idempotence", "true");
    settings.put("linger.ms", "0");
    settings.put("max.block.ms", millis(timeout));
    settings.put("request.timeout.ms", millis(timeout.dividedBy(2)));
    settings.put("delivery.timeout.ms", millis(timeout));
    // Otherwise a send to a quiet topic would wait for its metadata, and hold up those behind it.
    settings.put("metadata.max.idle.ms", millis(Duration.ofDays(365)));
    return settings;
  }

  Map<String, String> forConsumer(String group) {
    Map<String, String> settings = common();
    settings.put("key.deserializer", StringDeserializer.class.getName());
    settings.put("value.deserializer", StringDeserializer.class.getName());
    settings.put("group.id", groupPrefix + group);
    settings.put("enable.auto.commit", "false");
    settings.put("auto.offset.reset", "earliest");
    settings.put("allow.auto.create.topics", "false");
    settings.put("partition.assignment.strategy", CooperativeStickyAssignor.class.getName());
    // How long a dead pod's partitions wait for another.
    settings.put("session.timeout.ms", "10000");
    settings.put("heartbeat.interval.ms", "1000");
    // A partition that is resumed joins the next fetch, so it waits for the one under way.
    settings.put("fetch.max.wait.ms", "100");
    settings.put("default.api.timeout.ms", millis(timeout));
    return settings;
  }

  @Override
  public String toString() {
    return bootstrapServers.toString();
  }

  private Map<String, String> common() {
    Map<String, String> settings = new HashMap<>();
    settings.put("bootstrap.servers", Joiner.on(',').join(bootstrapServers));
    settings.put("enable.metrics.push", "false");
    settings.put(
        "security.protocol", (username.isEmpty() ? "" : "SASL_") + (tls ? "SSL" : "PLAINTEXT"));
    if (!caFile.isEmpty()) {
      settings.put("ssl.truststore.type", "PEM");
      settings.put("ssl.truststore.location", caFile);
    }
    if (!username.isEmpty()) {
      Class<?> module =
          mechanism == Mechanism.PLAIN ? PlainLoginModule.class : ScramLoginModule.class;
      settings.put("sasl.mechanism", mechanism.name().replace('_', '-'));
      settings.put(
          "sasl.jaas.config",
          "%s required username=%s password=%s;"
              .formatted(module.getName(), quoted(username), quoted(password)));
    }
    return settings;
  }

  private static String quoted(String text) {
    return '"'
        + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r")
        + '"';
  }

  private static String millis(Duration duration) {
    return Long.toString(duration.toMillis());
  }
}
