package kindling.store.postgres;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import kindling.core.UserId;
import kindling.swipe.Decision;
import kindling.swipe.Swipe;
import kindling.swipe.SwipeStore;

/** Swipes. Each new like goes into {@link PgLikeLog}'s table in the same commit. */
public final class PgSwipeStore implements SwipeStore {
  // Answers with a row for each swipe that was not written, which is rare.
  private static final String RECORD =
      """
      WITH offered AS (
        SELECT * FROM unnest($1::uuid[], $2::uuid[], $3::timestamptz[], $4::timestamptz[], $5::bool[])
          WITH ORDINALITY AS offered (swiper, target, swiped_at, expires_at, liked, n)
      ), written AS (
        INSERT INTO swipes AS old SELECT swiper, target, swiped_at, expires_at, liked FROM offered
        ON CONFLICT (swiper, target) DO UPDATE
        SET (swiped_at, expires_at, liked) = (excluded.swiped_at, excluded.expires_at, excluded.liked)
        WHERE old.expires_at <= excluded.swiped_at
        RETURNING swiper, target, liked
      ), logged AS (
        INSERT INTO unchecked_likes (swipers, targets)
        SELECT array_agg(swiper), array_agg(target) FROM written WHERE liked HAVING count(*) > 0
      )
      SELECT n FROM offered
      WHERE (SELECT count(*) FROM written) < cardinality($1)
        AND (swiper, target) NOT IN (SELECT swiper, target FROM written)
      """;

  private static final String FIND =
      """
      SELECT wanted.n, s.*
      FROM unnest($1::uuid[], $2::uuid[]) WITH ORDINALITY AS wanted (swiper, target, n),
        LATERAL (SELECT swiped_at, liked FROM swipes
                 WHERE swiper = wanted.swiper AND target = wanted.target LIMIT 1) s
      """;

  // The cast hides likes_received from the planner, which would walk all of it.
  private static final String LIKES_SINCE =
      """
      SELECT wanted.n, likes.*
      FROM unnest($1::uuid[], $2::timestamptz[]) WITH ORDINALITY AS wanted (swiper, since, n),
        LATERAL (SELECT array_agg(target) AS targets, array_agg(swiped_at) AS times FROM swipes
                 WHERE swiper = wanted.swiper AND liked::int = 1 AND swiped_at > wanted.since
                 HAVING count(*) > 0) likes
      """;

  private record Key(UserId swiper, UserId target) {}

  private record Since(UserId swiper, Instant time) {}

  private final Database database;
  private final Batcher<Swipe, Optional<Boolean>> conflicts;
  private final Batcher<Key, Optional<Swipe>> finds;
  private final Batcher<Since, Optional<List<Swipe>>> recentLikes;

  public PgSwipeStore(Database database) {
    this.database = database;
    this.conflicts =
        database.batched(
            RECORD,
            Comparator.comparing(Swipe::swiper).thenComparing(Swipe::target),
            List.of(
                Column.user(Swipe::swiper),
                Column.user(Swipe::target),
                Column.time(Swipe::at),
                Column.time(Swipe::lapsesAt),
                Column.of(Boolean[]::new, Swipe::isLike)),
            (swipe, row) -> true);
    this.finds =
        database.batched(
            FIND,
            null,
            List.of(Column.user(Key::swiper), Column.user(Key::target)),
            (key, row) -> read(key.swiper(), key.target(), row));
    this.recentLikes =
        database.batched(
            LIKES_SINCE,
            null,
            List.of(Column.user(Since::swiper), Column.time(Since::time)),
            (since, row) -> readLikes(since.swiper(), row));
  }

  @Override
  public Future<Swipe> record(Swipe swipe) {
    return conflicts
        .submit(swipe)
        .compose(conflict -> conflict.isEmpty() ? succeededFuture(swipe) : standingAgainst(swipe));
  }

  @Override
  public Future<Optional<Swipe>> find(UserId swiper, UserId target, Instant now) {
    return finds
        .submit(new Key(swiper, target))
        .map(found -> found.filter(swipe -> swipe.lapsesAt().isAfter(now)));
  }

  @Override
  public Future<Set<UserId>> decidedAmong(UserId swiper, List<UserId> targets, Instant now) {
    return database
        .query(
            "SELECT target FROM swipes WHERE swiper = $1 AND target = ANY ($2) AND expires_at > $3",
            swiper.uuid(),
            targets.stream().map(UserId::uuid).toArray(UUID[]::new),
            Sql.time(now))
        .map(rows -> Set.copyOf(targets(rows)));
  }

  @Override
  public Future<List<UserId>> decidedBy(UserId swiper, Instant now, int max) {
    return database
        .query(
            "SELECT target FROM swipes WHERE swiper = $1 AND expires_at > $2 LIMIT $3",
            swiper.uuid(),
            Sql.time(now),
            max)
        .map(PgSwipeStore::targets);
  }

  @Override
  public Future<List<Swipe>> likesSince(UserId swiper, Instant since) {
    return recentLikes.submit(new Since(swiper, since)).map(likes -> likes.orElse(List.of()));
  }

  // The swipe in the way may have expired and been deleted since; then there is room after all.
  private Future<Swipe> standingAgainst(Swipe swipe) {
    return finds
        .submit(new Key(swipe.swiper(), swipe.target()))
        .compose(found -> found.isPresent() ? succeededFuture(found.get()) : record(swipe));
  }

  static Swipe read(UserId swiper, UserId target, Row row) {
    Decision decision = row.getBoolean("liked") ? Decision.LIKE : Decision.PASS;
    return new Swipe(swiper, target, decision, Sql.instant(row, "swiped_at"));
  }

  private static List<Swipe> readLikes(UserId swiper, Row row) {
    UUID[] targets = row.getArrayOfUUIDs("targets");
    OffsetDateTime[] times = row.getArrayOfOffsetDateTimes("times");
    return IntStream.range(0, targets.length)
        .mapToObj(
            i -> new Swipe(swiper, UserId.of(targets[i]), Decision.LIKE, times[i].toInstant()))
        .toList();
  }

  private static List<UserId> targets(RowSet<Row> rows) {
    return Sql.list(rows, row -> UserId.of(row.getUUID(0)));
  }
}
