package kindling.store.cassandra;

import static io.vertx.core.Future.succeededFuture;

import com.datastax.oss.driver.api.core.cql.Row;
import com.google.common.collect.Lists;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import kindling.core.UserId;
import kindling.swipe.Decision;
import kindling.swipe.Swipe;
import kindling.swipe.SwipeStore;

/**
 * Swipes, in plain quorum writes. Reads judge a swipe by its own time; its TTL only frees the
 * space.
 */
public final class CassandraSwipeStore implements SwipeStore {
  private static final String OF_SWIPER =
      "SELECT target, liked_at, passed_at FROM swipes WHERE swiper = ?";

  private final Keyspace keyspace;

  public CassandraSwipeStore(Keyspace keyspace) {
    this.keyspace = keyspace;
  }

  /**
   * A swipe that a quorum read found is on a quorum, since the read repairs before it answers. Its
   * second write may still be missing, so a replay repeats that one.
   */
  @Override
  public Future<Swipe> record(Swipe swipe) {
    return find(swipe.swiper(), swipe.target(), swipe.at())
        .compose(earlier -> earlier.isPresent() ? succeededFuture(earlier.get()) : write(swipe))
        .compose(
            standing ->
                standing.isLike() ? deliver(standing, swipe.at()) : succeededFuture(standing));
  }

  @Override
  public Future<Optional<Swipe>> find(UserId swiper, UserId target, Instant now) {
    return keyspace
        .query(OF_SWIPER + " AND target = ?", swiper.uuid(), target.uuid())
        .map(rows -> standing(swiper, rows, now).findFirst());
  }

  @Override
  public Future<Set<UserId>> decidedAmong(UserId swiper, List<UserId> targets, Instant now) {
    return Cql.inChunks(
        targets,
        chunk ->
            keyspace
                .query(
                    OF_SWIPER + " AND target IN ?",
                    swiper.uuid(),
                    Lists.transform(chunk, UserId::uuid))
                .map(rows -> standing(swiper, rows, now).map(Swipe::target).toList()));
  }

  @Override
  public Future<List<UserId>> decidedBy(UserId swiper, Instant now, int max) {
    return keyspace
        .query(OF_SWIPER + " LIMIT ?", swiper.uuid(), max)
        .map(rows -> standing(swiper, rows, now).map(Swipe::target).toList());
  }

  @Override
  public Future<List<Swipe>> likesSince(UserId swiper, Instant since) {
    return keyspace
        .query(OF_SWIPER, swiper.uuid())
        .map(
            rows ->
                standing(swiper, rows, since)
                    .filter(swipe -> swipe.isLike() && swipe.at().isAfter(since))
                    .toList());
  }

  private Future<Swipe> write(Swipe swipe) {
    return keyspace
        .query(
            "INSERT INTO swipes (swiper, target, "
                + cellOf(swipe.decision())
                + ") VALUES (?, ?, ?) USING TTL ?",
            swipe.swiper().uuid(),
            swipe.target().uuid(),
            swipe.at(),
            secondsLeft(swipe, swipe.at()))
        .map(swipe);
  }

  // After the swipe and not beside it, so that nobody is shown a like that was never recorded.
  private Future<Swipe> deliver(Swipe like, Instant now) {
    return keyspace
        .query(
            "INSERT INTO likes_received (target, swiper, liked_at) VALUES (?, ?, ?) USING TTL ?",
            like.target().uuid(),
            like.swiper().uuid(),
            like.at(),
            secondsLeft(like, now))
        .map(like);
  }

  // Rounded up: a TTL of zero means never.
  private static int secondsLeft(Swipe standing, Instant now) {
    return Math.toIntExact(Duration.between(now, standing.lapsesAt()).toSeconds() + 1);
  }

  /** Where a like and a pass both stand, the like counts. */
  private static Stream<Swipe> standing(UserId swiper, List<Row> rows, Instant now) {
    return rows.stream()
        .flatMap(
            row ->
                read(swiper, row, Decision.LIKE, now)
                    .or(() -> read(swiper, row, Decision.PASS, now))
                    .stream());
  }

  private static Optional<Swipe> read(UserId swiper, Row row, Decision decision, Instant now) {
    return Optional.ofNullable(row.getInstant(cellOf(decision)))
        .map(at -> new Swipe(swiper, Cql.user(row, "target"), decision, at))
        .filter(swipe -> swipe.lapsesAt().isAfter(now));
  }

  private static String cellOf(Decision decision) {
    return decision == Decision.LIKE ? "liked_at" : "passed_at";
  }
}
