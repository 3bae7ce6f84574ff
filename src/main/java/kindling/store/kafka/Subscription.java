package kindling.store.kafka;

import static io.vertx.core.Future.succeededFuture;
import static java.util.stream.Collectors.groupingBy;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.kafka.client.common.TopicPartition;
import io.vertx.kafka.client.consumer.KafkaConsumer;
import io.vertx.kafka.client.consumer.KafkaConsumerRecord;
import io.vertx.kafka.client.consumer.KafkaConsumerRecords;
import io.vertx.kafka.client.consumer.OffsetAndMetadata;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.IntStream;
import kindling.core.Chore;
import kindling.core.Futures;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One member of a consumer group. A partition is paused while its {@link Batch} waits or works, and
 * polling goes on. So a delay of hours or an outage holds up no other partition, costs no place in
 * the group, and keeps one poll's records per partition in memory.
 *
 * <p>Everything here happens on the consumer's event loop.
 */
final class Subscription implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Subscription.class);
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);
  private static final Duration CLOSE_PATIENCE = Duration.ofSeconds(2);

  private final KafkaConsumer<String, String> consumer;
  private final String topic;
  private final Function<List<KafkaConsumerRecord<String, String>>, Batch<?>> batcher;
  private final Map<TopicPartition, Batch<?>> working = new ConcurrentHashMap<>();
  private final Map<TopicPartition, OffsetAndMetadata> uncommitted = new HashMap<>();
  private final Set<TopicPartition> finished = new HashSet<>();
  private volatile boolean closed;
  private boolean failing;

  private Subscription(
      KafkaConsumer<String, String> consumer,
      String topic,
      Function<List<KafkaConsumerRecord<String, String>>, Batch<?>> batcher) {
    this.consumer = consumer;
    this.topic = topic;
    this.batcher = batcher;
  }

  static Subscription start(
      Vertx vertx,
      KafkaConsumer<String, String> consumer,
      String topic,
      Function<List<KafkaConsumerRecord<String, String>>, Batch<?>> batcher) {
    Subscription subscription = new Subscription(consumer, topic, batcher);
    consumer.partitionsRevokedHandler(subscription::forget);
    vertx.runOnContext(
        now ->
            consumer
                .subscribe(topic)
                .compose(subscribed -> Futures.repeat(() -> subscription.turn(vertx)))
                .onFailure(failure -> Chore.report("Reading " + topic, failure)));
    return subscription;
  }

  /** Blocks briefly, to leave the group. Work that was not committed falls to the next member. */
  @Override
  public void close() throws TimeoutException {
    closed = true;
    working.values().forEach(Batch::abandon);
    consumer.close().await(CLOSE_PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
  }

  // A failed commit must not keep it from polling, since only a poll rejoins the group.
  private Future<Boolean> turn(Vertx vertx) {
    if (closed) {
      return succeededFuture(false);
    }
    return resumeFinished()
        .compose(resumed -> commit().otherwiseEmpty())
        .compose(committed -> consumer.poll(POLL))
        .compose(this::begin)
        .onSuccess(begun -> failing = false)
        .recover(
            failure -> {
              if (!failing && !closed) {
                LOG.warn("Cannot read {}: {}", topic, failure.toString());
              }
              failing = true;
              return closed ? succeededFuture() : vertx.timer(PAUSE_AFTER_FAILURE.toMillis());
            })
        .map(true);
  }

  private Future<Void> resumeFinished() {
    Set<TopicPartition> partitions = Set.copyOf(finished);
    return partitions.isEmpty()
        ? succeededFuture()
        : consumer.resume(partitions).onSuccess(resumed -> finished.removeAll(partitions));
  }

  private Future<?> commit() {
    Map<TopicPartition, OffsetAndMetadata> offsets = Map.copyOf(uncommitted);
    return offsets.isEmpty()
        ? succeededFuture()
        : consumer.commit(offsets).onSuccess(committed -> offsets.forEach(uncommitted::remove));
  }

  private Future<Void> begin(KafkaConsumerRecords<String, String> polled) {
    if (polled.isEmpty() || closed) {
      return succeededFuture();
    }
    Map<TopicPartition, List<KafkaConsumerRecord<String, String>>> byPartition =
        IntStream.range(0, polled.size())
            .mapToObj(polled::recordAt)
            .collect(groupingBy(record -> new TopicPartition(topic, record.partition())));
    byPartition.forEach((partition, records) -> work(partition, batcher.apply(records)));
    return consumer.pause(byPartition.keySet());
  }

  private void work(TopicPartition partition, Batch<?> batch) {
    working.put(partition, batch);
    batch
        .run(next -> uncommitted.put(partition, new OffsetAndMetadata(next, "")))
        .onSuccess(
            done -> {
              if (working.remove(partition, batch)) {
                finished.add(partition);
              }
            });
  }

  private void forget(Set<TopicPartition> revoked) {
    for (TopicPartition partition : revoked) {
      Optional.ofNullable(working.remove(partition)).ifPresent(Batch::abandon);
      uncommitted.remove(partition);
      finished.remove(partition);
    }
  }
}
