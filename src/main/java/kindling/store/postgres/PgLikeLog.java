package kindling.store.postgres;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.function.Function;
import kindling.core.Chore;
import kindling.core.Futures;
import kindling.match.Couple;
import kindling.match.PairStore;
import kindling.swipe.LikeLog;
import kindling.swipe.Swipe;

/**
 * Solo's like log. A row commits together with its likes and is deleted only after they were
 * checked, so unlike a watermark it cannot pass a like that commits late.
 */
public final class PgLikeLog implements LikeLog {
  private static final int ROWS_PER_STEP = 50;
  private static final Duration PAUSE = Duration.ofSeconds(1);

  // The delay lets the request make its own match first, which keeps announcements single.
  private static final String DUE =
      """
      SELECT id FROM unchecked_likes WHERE logged_at < clock_timestamp() - interval '1 second'
      ORDER BY id LIMIT %d
      """
          .formatted(ROWS_PER_STEP);

  // Both likes of each mutual pair are alike to the reconciler, so this gives the reverse one.
  private static final String MUTUAL =
      """
      SELECT reverse.*
      FROM unchecked_likes log, unnest(log.swipers, log.targets) AS logged (swiper, target),
        LATERAL (SELECT * FROM swipes WHERE swiper = logged.target AND target = logged.swiper LIMIT 1) reverse
      WHERE log.id = ANY ($1) AND reverse.liked
      """;

  private final Vertx vertx;
  private final Database database;
  private final PairStore pairs;

  public PgLikeLog(Vertx vertx, Database database, PairStore pairs) {
    this.vertx = vertx;
    this.database = database;
    this.pairs = pairs;
  }

  /** Nothing to do: {@link PgSwipeStore#record} logs the like as it writes it. */
  @Override
  public Future<Void> append(Swipe like) {
    return succeededFuture();
  }

  @Override
  public AutoCloseable reconcileWith(Function<Swipe, Future<Void>> reconciler) {
    return Chore.start(
        vertx, "Reconciling likes", PAUSE, () -> Futures.repeat(() -> step(reconciler)));
  }

  private Future<Boolean> step(Function<Swipe, Future<Void>> reconciler) {
    return database
        .query(DUE)
        .map(rows -> rows.stream().map(row -> row.getLong("id")).toArray(Long[]::new))
        .compose(
            ids ->
                ids.length == 0
                    ? succeededFuture(false)
                    : reconcile(ids, reconciler).map(ids.length == ROWS_PER_STEP));
  }

  private Future<?> reconcile(Long[] ids, Function<Swipe, Future<Void>> reconciler) {
    return database
        .query(MUTUAL, (Object) ids)
        .map(rows -> Sql.list(rows, PgLikeLog::read))
        .compose(likes -> Futures.all(likes, like -> reconcileUnmatched(like, reconciler)))
        .compose(
            done ->
                database.query("DELETE FROM unchecked_likes WHERE id = ANY ($1)", (Object) ids));
  }

  private Future<Void> reconcileUnmatched(Swipe like, Function<Swipe, Future<Void>> reconciler) {
    return pairs
        .find(Couple.of(like.swiper(), like.target()).id())
        .compose(pair -> pair.isPresent() ? succeededFuture() : reconciler.apply(like));
  }

  private static Swipe read(Row row) {
    return PgSwipeStore.read(Sql.user(row, "swiper"), Sql.user(row, "target"), row);
  }
}
