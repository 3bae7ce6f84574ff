package kindling.store.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import kindling.core.UserId;
import kindling.match.Couple;
import kindling.swipe.Decision;
import kindling.swipe.LikeLog;
import kindling.swipe.Swipe;

/**
 * A cluster's like log. Two consumer groups each rerun every like: one soon, for a pod that died
 * half way, and one after Cassandra's hints are delivered, for a write that a replica got late.
 */
public final class KafkaLikeLog implements LikeLog {
  private record Logged(UserId swiper, UserId target, Instant at) {}

  private final Topics topics;
  private final Duration soon;
  private final Duration late;

  public KafkaLikeLog(Topics topics, Duration soon, Duration late) {
    this.topics = topics;
    this.soon = soon;
    this.late = late;
  }

  @Override
  public Future<Void> append(Swipe like) {
    return topics.send(
        Topic.LIKES,
        Fields.keyOf(Couple.of(like.swiper(), like.target())),
        new Logged(like.swiper(), like.target(), like.at()));
  }

  @Override
  public AutoCloseable reconcileWith(Function<Swipe, Future<Void>> reconciler) {
    Subscription first =
        topics.subscribe(
            Topic.LIKES, Reader.ofEach("likes-soon", soon, KafkaLikeLog::read, reconciler));
    Subscription second =
        topics.subscribe(
            Topic.LIKES, Reader.ofEach("likes-late", late, KafkaLikeLog::read, reconciler));
    return () -> {
      try (second) {
        first.close();
      }
    };
  }

  private static Swipe read(JsonNode like) {
    return new Swipe(
        Fields.user(like, "swiper"),
        Fields.user(like, "target"),
        Decision.LIKE,
        Fields.time(like, "at"));
  }
}
