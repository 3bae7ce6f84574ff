package kindling.store.postgres;

import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import kindling.core.Position;
import kindling.core.UserId;
import kindling.match.Couple;
import kindling.match.MatchId;
import kindling.match.Pair;
import kindling.match.PairStore;

/** Pairs. Two partial indexes are the match lists. */
public final class PgPairStore implements PairStore {
  /** Takes a pair's id, low, high and the time. Gives a row that says true if it ended a match. */
  static final String CLOSE =
      """
      INSERT INTO pairs AS old (id, low, high, closed_at) VALUES ($1, $2, $3, $4)
      ON CONFLICT (id) DO UPDATE SET closed_at = $4 WHERE old.closed_at IS NULL
      RETURNING matched_at IS NOT NULL
      """;

  private static final String OPEN =
      """
      INSERT INTO pairs (id, low, high, matched_at)
      SELECT * FROM unnest($1::uuid[], $2::uuid[], $3::uuid[], $4::timestamptz[])
      ON CONFLICT DO NOTHING
      """;

  private static final String WITH_LAST_MESSAGE =
      """
      LEFT JOIN LATERAL (SELECT sender, text, sent_at FROM messages
                         WHERE pair_id = p.id AND seq = p.last_seq LIMIT 1) last ON true
      """;

  private static final String FIND =
      """
      SELECT wanted.n, p.*, last.*
      FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (id, n)
      CROSS JOIN LATERAL (SELECT * FROM pairs WHERE id = wanted.id AND matched_at IS NOT NULL LIMIT 1) p
      """
          + WITH_LAST_MESSAGE;

  private static final String ACTIVE_OF =
      """
      SELECT p.*, last.* FROM (
        (SELECT * FROM pairs WHERE low = $1 AND closed_at IS NULL AND (matched_at, id) < ($2, $3)
         ORDER BY matched_at DESC, id DESC LIMIT $4)
        UNION ALL
        (SELECT * FROM pairs WHERE high = $1 AND closed_at IS NULL AND (matched_at, id) < ($2, $3)
         ORDER BY matched_at DESC, id DESC LIMIT $4)
        ORDER BY matched_at DESC, id DESC LIMIT $4) p
      """
          + WITH_LAST_MESSAGE
          + "ORDER BY p.matched_at DESC, p.id DESC";

  private record Opening(MatchId id, Couple couple, Instant at) {}

  private final Database database;
  private final Batcher<Opening, Optional<Boolean>> openings;
  private final Batcher<MatchId, Optional<Pair>> finds;

  public PgPairStore(Database database) {
    this.database = database;
    this.openings =
        database.batched(
            OPEN,
            Comparator.comparing(Opening::id),
            List.of(
                Column.match(Opening::id),
                Column.user(opening -> opening.couple().low()),
                Column.user(opening -> opening.couple().high()),
                Column.time(Opening::at)),
            (opening, row) -> true);
    this.finds =
        database.batched(FIND, null, List.of(Column.match(id -> id)), (id, row) -> read(row));
  }

  @Override
  public Future<Optional<Pair>> open(Couple couple, Instant now) {
    MatchId id = couple.id();
    return openings.submit(new Opening(id, couple, now)).compose(done -> find(id));
  }

  @Override
  public Future<Optional<Pair>> find(MatchId id) {
    return finds.submit(id);
  }

  @Override
  public Future<Boolean> close(Couple couple, Instant now) {
    return database
        .query(CLOSE, couple.id().uuid(), couple.low().uuid(), couple.high().uuid(), Sql.time(now))
        .map(PgPairStore::endedMatch);
  }

  @Override
  public Future<List<Pair>> activeOf(UserId user, Position after, int limit) {
    return database
        .query(ACTIVE_OF, user.uuid(), Sql.time(after.time()), after.id(), limit)
        .map(rows -> Sql.list(rows, PgPairStore::read));
  }

  @Override
  public Future<Set<UserId>> pairedAmong(UserId user, List<UserId> others) {
    UUID[] ids =
        others.stream().map(other -> Couple.of(user, other).id().uuid()).toArray(UUID[]::new);
    return database
        .query("SELECT low, high FROM pairs WHERE id = ANY ($1)", (Object) ids)
        .map(rows -> Set.copyOf(Sql.list(rows, row -> couple(row).otherThan(user))));
  }

  static boolean endedMatch(RowSet<Row> closed) {
    return Sql.first(closed, row -> row.getBoolean(0)).orElse(false);
  }

  static Couple couple(Row row) {
    return new Couple(Sql.user(row, "low"), Sql.user(row, "high"));
  }

  private static Pair read(Row row) {
    long lastSeq = row.getLong("last_seq");
    long lowSent = row.getLong("low_sent");
    return new Pair(
        new MatchId(row.getUUID("id")),
        couple(row),
        Sql.instant(row, "matched_at"),
        row.getValue("closed_at") != null,
        lastSeq,
        row.getValue("sender") == null
            ? null
            : new Pair.LastMessage(
                Sql.user(row, "sender"), row.getString("text"), Sql.instant(row, "sent_at")),
        new Pair.Reading(
            row.getLong("low_read_seq"), lastSeq - lowSent - row.getLong("low_read_count")),
        new Pair.Reading(row.getLong("high_read_seq"), lowSent - row.getLong("high_read_count")));
  }
}
