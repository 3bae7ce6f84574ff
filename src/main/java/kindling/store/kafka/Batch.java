package kindling.store.kafka;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.kafka.client.consumer.KafkaConsumerRecord;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import kindling.core.Futures;
import kindling.core.Json;
import kindling.core.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works through consecutive records of one partition as they come due. An outage is waited out for
 * as long as it lasts. A record that cannot be read, or that keeps failing by itself for any other
 * reason, is poison and goes to the dead letters.
 */
final class Batch<T> {
  private static final Logger LOG = LoggerFactory.getLogger(Batch.class);
  private static final long PAUSE_MILLIS = 1000;
  static final int ATTEMPTS = 5;

  private final Vertx vertx;
  private final Topics topics;
  private final Reader<T> reader;
  private final Deque<KafkaConsumerRecord<String, String>> records;
  // A broker's clock that runs ahead cannot hold a record for longer than the delay.
  private final long fetchedAt = System.currentTimeMillis();
  private volatile boolean abandoned;

  Batch(
      Vertx vertx,
      Topics topics,
      Reader<T> reader,
      List<KafkaConsumerRecord<String, String>> records) {
    this.vertx = vertx;
    this.topics = topics;
    this.reader = reader;
    this.records = new ArrayDeque<>(records);
  }

  /**
   * Succeeds when no record is left or it was abandoned.
   *
   * @param progress hears the offset before which everything is done
   */
  Future<Void> run(LongConsumer progress) {
    return Futures.repeat(
        () -> abandoned || records.isEmpty() ? succeededFuture(false) : step(progress).map(true));
  }

  void abandon() {
    abandoned = true;
  }

  private Future<Void> step(LongConsumer progress) {
    List<KafkaConsumerRecord<String, String>> due =
        records.stream()
            .limit(reader.chunk())
            .takeWhile(record -> millisUntilDue(record) <= 0)
            .toList();
    if (due.isEmpty()) {
      return pause(Math.min(PAUSE_MILLIS, millisUntilDue(records.getFirst())));
    }
    return handle(due)
        .recover(failure -> isOutage(failure) ? failedFuture(failure) : isolate(due))
        .compose(
            handled -> {
              due.forEach(record -> records.removeFirst());
              if (!abandoned) {
                progress.accept(due.get(due.size() - 1).offset() + 1);
              }
              return succeededFuture();
            },
            outage -> pause(PAUSE_MILLIS));
  }

  private Future<Void> isolate(List<KafkaConsumerRecord<String, String>> suspects) {
    return Futures.all(suspects, this::handleAlone).mapEmpty();
  }

  // It waits out an outage itself: failing the chunk would set its poison aside again and again.
  private Future<Void> handleAlone(KafkaConsumerRecord<String, String> record) {
    AtomicInteger failures = new AtomicInteger();
    return Futures.repeat(
        () ->
            abandoned
                ? succeededFuture(false)
                : handle(List.of(record))
                    .recover(
                        failure ->
                            isPoison(failure, failures)
                                ? setAside(record, failure)
                                : failedFuture(failure))
                    .compose(
                        done -> succeededFuture(false), failure -> pause(PAUSE_MILLIS).map(true)));
  }

  private boolean isPoison(Throwable failure, AtomicInteger failures) {
    return !abandoned
        && !isOutage(failure)
        && (failure instanceof Malformed || failures.incrementAndGet() >= ATTEMPTS);
  }

  /** Comes back to this event loop, wherever the handler finishes. */
  private Future<Void> handle(List<KafkaConsumerRecord<String, String>> chunk) {
    Promise<Void> handled = Futures.promiseHere();
    Futures.attempt(() -> reader.handler().apply(chunk.stream().map(this::parse).toList()))
        .onComplete(handled);
    return handled.future();
  }

  private Future<Void> setAside(KafkaConsumerRecord<String, String> record, Throwable cause) {
    return topics
        .setAside(record, reader.group(), cause)
        .onSuccess(
            sent ->
                LOG.error(
                    "Set aside offset {} of {}-{}",
                    record.offset(),
                    record.topic(),
                    record.partition(),
                    cause));
  }

  private T parse(KafkaConsumerRecord<String, String> record) {
    try {
      return reader.parser().apply(Json.parse(record.value()));
    } catch (JsonProcessingException | RuntimeException e) {
      throw new Malformed();
    }
  }

  private long millisUntilDue(KafkaConsumerRecord<String, String> record) {
    return Math.min(record.timestamp(), fetchedAt)
        + reader.delay().toMillis()
        - System.currentTimeMillis();
  }

  private Future<Void> pause(long millis) {
    return abandoned ? succeededFuture() : vertx.timer(Math.max(1, millis));
  }

  private static boolean isOutage(Throwable failure) {
    return failure instanceof Refusal refusal && refusal.retryAfter() != null;
  }

  /** It has no cause, because a parser's message quotes the record. */
  private static final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    Malformed() {
      super("the record is not in its topic's format", null, false, false);
    }
  }
}
