package kindling.store.kafka;

import io.vertx.kafka.admin.NewTopic;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** Every topic, and the days it keeps a record. */
enum Topic {
  LIKES(7),
  CLOSURES(7),
  MATCHES(7),
  PROFILE_CHANGES(7),
  DEAD_LETTERS(30);

  private final int days;

  Topic(int days) {
    this.days = days;
  }

  String suffix() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  NewTopic describe(Brokers brokers) {
    return new NewTopic(brokers.nameOf(this), brokers.partitions(), (short) brokers.replication())
        .setConfig(
            Map.of(
                "retention.ms", Long.toString(Duration.ofDays(days).toMillis()),
                // Only whole segments are deleted, so a quiet topic has to start new ones.
                "segment.ms", Long.toString(Duration.ofDays(1).toMillis()),
                // Delays count from this time, so it must rise with the offset.
                "message.timestamp.type", "LogAppendTime",
                "min.insync.replicas", Integer.toString(Math.min(2, brokers.replication()))));
  }
}
