package kindling.store.kafka;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import com.google.common.base.Throwables;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.kafka.admin.KafkaAdminClient;
import io.vertx.kafka.client.consumer.KafkaConsumer;
import io.vertx.kafka.client.consumer.KafkaConsumerRecord;
import io.vertx.kafka.client.producer.KafkaProducer;
import io.vertx.kafka.client.producer.KafkaProducerRecord;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import kindling.core.Circuit;
import kindling.core.Futures;
import kindling.core.Json;
import kindling.core.Refusal;
import org.apache.kafka.common.errors.TopicExistsException;

/** Kindling's topics: creates them, writes to them and subscribes to them. */
public final class Topics {
  private static final int MAX_SENDING = 20_000;

  private final Vertx vertx;
  private final Brokers brokers;
  private final KafkaAdminClient admin;
  private final KafkaProducer<String, String> producer;
  private final Circuit circuit;
  private final Semaphore room = new Semaphore(MAX_SENDING);

  /**
   * Blocks, to resolve names and read certificates.
   *
   * @param onRecovery runs once things are calm after a write with an unknown outcome
   */
  public Topics(Vertx vertx, Brokers brokers, Runnable onRecovery) {
    this.vertx = vertx;
    this.brokers = brokers;
    this.admin = KafkaAdminClient.create(vertx, brokers.forAdmin());
    this.producer = KafkaProducer.create(vertx, brokers.forProducer());
    // Each failure also fails its write. With no handler, Vert.x would log a stack trace for each.
    producer.exceptionHandler(failure -> {});
    this.circuit = new Circuit("Kafka", "the event log", onRecovery);
  }

  /** Creates the topics that are missing. Fails, without retrying, if Kafka does not answer. */
  public Future<Void> start() {
    return admin
        .listTopics()
        .compose(
            existing -> Futures.all(List.of(Topic.values()), topic -> prepare(topic, existing)))
        .onSuccess(ready -> circuit.watch(vertx, () -> inTime(admin.describeCluster())))
        .mapEmpty();
  }

  public boolean isReachable() {
    return circuit.isReachable();
  }

  public Future<?> close() {
    circuit.close();
    return Future.join(producer.close(), admin.close(0));
  }

  /** Succeeds once every replica in sync has the record. After a refusal it may still be there. */
  Future<Void> send(Topic topic, String key, Object value) {
    return send(KafkaProducerRecord.create(brokers.nameOf(topic), key, Json.text(value)));
  }

  /** Keeps the key and value as they were, so that the record can be put back on its topic. */
  Future<Void> setAside(KafkaConsumerRecord<String, String> poison, String group, Throwable cause) {
    return send(
        KafkaProducerRecord.create(brokers.nameOf(Topic.DEAD_LETTERS), poison.key(), poison.value())
            .addHeader("topic", poison.topic())
            .addHeader("partition", Integer.toString(poison.partition()))
            .addHeader("offset", Long.toString(poison.offset()))
            .addHeader("group", brokers.groupPrefix() + group)
            .addHeader("error", cause.getClass().getName()));
  }

  /** Blocks, as the constructor does. */
  <T> Subscription subscribe(Topic topic, Reader<T> reader) {
    return Subscription.start(
        vertx,
        KafkaConsumer.create(vertx, brokers.forConsumer(reader.group())),
        brokers.nameOf(topic),
        records -> new Batch<>(vertx, this, reader, records));
  }

  private Future<Void> send(KafkaProducerRecord<String, String> record) {
    return circuit.guard(
        () -> {
          if (!room.tryAcquire()) {
            return failedFuture(Refusal.overloaded());
          }
          return inTime(
                  Futures.attempt(() -> producer.write(record)).andThen(done -> room.release()))
              .recover(failure -> failedFuture(circuit.unknownOutcome(failure)));
        });
  }

  private Future<?> prepare(Topic topic, Set<String> existing) {
    String name = brokers.nameOf(topic);
    Future<Void> created =
        existing.contains(name)
            ? succeededFuture()
            : admin
                .createTopics(List.of(topic.describe(brokers)))
                .recover(
                    failure ->
                        anotherPodCameFirst(failure) ? succeededFuture() : failedFuture(failure));
    // Fetches the metadata now, which the first send would otherwise wait for.
    return created.compose(
        there -> vertx.executeBlocking(() -> producer.unwrap().partitionsFor(name)));
  }

  private <T> Future<T> inTime(Future<T> call) {
    return call.timeout(brokers.timeout().toMillis(), TimeUnit.MILLISECONDS);
  }

  private static boolean anotherPodCameFirst(Throwable failure) {
    return Throwables.getRootCause(failure) instanceof TopicExistsException;
  }
}
