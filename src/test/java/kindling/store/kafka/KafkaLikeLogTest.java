package kindling.store.kafka;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;
import static kindling.testing.Async.eventually;
import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static kindling.testing.Async.race;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.match.Couple;
import kindling.swipe.Decision;
import kindling.swipe.LikeLog;
import kindling.swipe.Swipe;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The like log, and through it what every subscription does. */
class KafkaLikeLogTest {
  private static final Duration AT_ONCE = Duration.ofMillis(1);
  private static final Duration NEVER = Duration.ofDays(1);

  private final Brokers brokers = TestKafka.newBrokers();
  private final Topics topics = TestKafka.open(brokers);
  private final List<Swipe> seen = new CopyOnWriteArrayList<>();
  private final List<AutoCloseable> running = new ArrayList<>();

  @AfterEach
  void stop() throws Exception {
    stopReconciling();
    get(topics.close());
  }

  @Test
  void eachLikeIsRerunTwiceAndNeverEarly() {
    Duration late = Duration.ofMillis(1500);
    List<Instant> times = new CopyOnWriteArrayList<>();
    reconcile(late, like -> note(like).onSuccess(noted -> times.add(now())));

    Swipe like = append(like());

    eventually(() -> assertThat(times).hasSize(2));
    assertThat(seen).containsExactly(like, like);
    assertThat(Collections.max(times)).isAfterOrEqualTo(like.at().plus(late));
  }

  @Test
  void bothLikesOfAPairShareAKey() {
    Swipe like = append(like());
    append(new Swipe(like.target(), like.swiper(), Decision.LIKE, now()));

    Couple couple = Couple.of(like.swiper(), like.target());
    assertThat(TestKafka.recordsOf(brokers, "likes"))
        .extracting(ConsumerRecord::key)
        .containsExactlyElementsOf(Collections.nCopies(2, couple.low() + ":" + couple.high()));
  }

  @Test
  void aBacklogOfManyPollsIsWorkedOffWhileTheLatePassWaits() {
    List<Swipe> likes =
        race(2500, n -> succeededFuture(like()).compose(like -> log(NEVER).append(like).map(like)));

    reconcile(NEVER, this::note);

    eventually(() -> assertThat(seen.size()).isEqualTo(likes.size()));
    assertThat(Set.copyOf(seen)).isEqualTo(Set.copyOf(likes));
  }

  @Test
  void theNextPodTakesOverExactlyWhatWasNotFinished() throws Exception {
    Swipe finished = append(like());
    reconcile(
        NEVER,
        like ->
            note(like)
                .compose(
                    noted ->
                        like.equals(finished)
                            ? succeededFuture()
                            : Promise.<Void>promise().future()));
    eventually(() -> assertThat(committed()).isEqualTo(1));
    Swipe cutShort = append(like());
    eventually(() -> assertThat(seen).contains(cutShort));

    stopReconciling();
    reconcile(NEVER, this::note);

    eventually(() -> assertThat(committed()).isEqualTo(2));
    assertThat(seen).containsExactly(finished, cutShort, cutShort);
  }

  @Test
  void poisonIsSetAsideButAnOutageIsWaitedOutAndStallsNoOtherPartition() {
    Swipe stalled = append(like());
    int stalledPartition = TestKafka.recordsOf(brokers, "likes").get(0).partition();
    AtomicInteger refusals = new AtomicInteger();
    AtomicBoolean outage = new AtomicBoolean(true);
    Swipe poison = likeOutside(stalledPartition);
    Swipe neighbour = new Swipe(poison.target(), poison.swiper(), Decision.LIKE, now());
    append(poison);
    get(topics.send(Topic.LIKES, keyOf(poison), Map.of("swiper", "nobody")));
    append(neighbour);

    reconcile(
        NEVER,
        like -> {
          if (like.equals(stalled) && outage.get()) {
            refusals.incrementAndGet();
            return failedFuture(Refusal.unavailable("the database"));
          }
          return like.equals(poison)
              ? failedFuture(new IllegalStateException("planted"))
              : note(like);
        });

    eventually(() -> assertThat(committed()).isEqualTo(3));
    eventually(() -> assertThat(refusals).hasValueGreaterThan(Batch.ATTEMPTS + 1));
    assertThat(seen).containsOnly(neighbour);
    outage.set(false);
    eventually(() -> assertThat(seen).contains(stalled));
    assertThat(TestKafka.recordsOf(brokers, "dead-letters"))
        .extracting(
            letter ->
                letter.value()
                    + " "
                    + new String(letter.headers().lastHeader("offset").value(), UTF_8))
        .satisfiesExactlyInAnyOrder(
            letter -> assertThat(letter).isEqualTo("{\"swiper\":\"nobody\"} 1"),
            letter ->
                assertThat(letter).startsWith("{\"swiper\":\"" + poison.swiper()).endsWith(" 0"));
  }

  private static Swipe like() {
    return new Swipe(UserId.random(), UserId.random(), Decision.LIKE, now());
  }

  private static String keyOf(Swipe like) {
    return Fields.keyOf(Couple.of(like.swiper(), like.target()));
  }

  private Swipe likeOutside(int partition) {
    return Stream.generate(KafkaLikeLogTest::like)
        .filter(
            like ->
                Utils.toPositive(Utils.murmur2(keyOf(like).getBytes(UTF_8))) % brokers.partitions()
                    != partition)
        .findFirst()
        .orElseThrow();
  }

  private LikeLog log(Duration late) {
    return new KafkaLikeLog(topics, AT_ONCE, late);
  }

  private Swipe append(Swipe like) {
    return get(log(NEVER).append(like).map(like));
  }

  private Future<Void> note(Swipe like) {
    seen.add(like);
    return succeededFuture();
  }

  private void reconcile(Duration late, Function<Swipe, Future<Void>> reconciler) {
    running.add(log(late).reconcileWith(reconciler));
  }

  private void stopReconciling() throws Exception {
    while (!running.isEmpty()) {
      running.remove(0).close();
    }
  }

  private long committed() throws Exception {
    try (Admin admin = Admin.create(Map.<String, Object>copyOf(brokers.forAdmin()))) {
      return admin
          .listConsumerGroupOffsets(brokers.groupPrefix() + "likes-soon")
          .partitionsToOffsetAndMetadata()
          .get()
          .values()
          .stream()
          .mapToLong(position -> position.offset())
          .sum();
    }
  }
}
