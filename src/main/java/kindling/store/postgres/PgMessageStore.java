package kindling.store.postgres;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import kindling.chat.Appended;
import kindling.chat.Draft;
import kindling.chat.Message;
import kindling.chat.MessageStore;
import kindling.core.UserId;
import kindling.match.MatchId;

/**
 * Messages. Updating the pair's row takes its lock, which orders appends among themselves and
 * against a block: PostgreSQL tests the conditions again after waiting for it.
 */
public final class PgMessageStore implements MessageStore {
  // A clientId that a concurrent statement has just used escapes the test here. The unique index
  // then undoes the whole statement, number included, and the batcher's retry finds the message.
  private static final String APPEND =
      """
      WITH numbered AS (
        UPDATE pairs p
        SET last_seq = p.last_seq + 1, low_sent = p.low_sent + (draft.sender = p.low)::int
        FROM unnest($1::uuid[], $2::uuid[], $3::text[], $4::text[], $5::timestamptz[])
          WITH ORDINALITY AS draft (pair_id, sender, client_id, text, sent_at, n)
        WHERE p.id = draft.pair_id AND p.closed_at IS NULL AND draft.sender IN (p.low, p.high)
          AND NOT EXISTS (
            SELECT FROM messages m
            WHERE (m.sender, m.pair_id, m.client_id) = (draft.sender, draft.pair_id, draft.client_id)
            OFFSET 0)
        RETURNING draft.*, p.last_seq, p.low_sent, p.low, p.high
      ), stored AS (
        INSERT INTO messages
        SELECT pair_id, last_seq, low_sent, sent_at, sender, client_id, text FROM numbered
      )
      SELECT n, last_seq, low, high FROM numbered
      """;

  private static final String FIND_REPEAT =
      """
      SELECT m.*, p.low, p.high FROM pairs p JOIN messages m ON m.pair_id = p.id
      WHERE p.id = $1 AND p.closed_at IS NULL AND m.sender = $2 AND m.client_id = $3
      """;

  private static final String MARK_READ =
      """
      UPDATE pairs p SET
        low_read_seq = CASE mark.reader WHEN p.low THEN m.seq ELSE p.low_read_seq END,
        low_read_count = CASE mark.reader WHEN p.low THEN m.seq - m.low_sent ELSE p.low_read_count END,
        high_read_seq = CASE mark.reader WHEN p.high THEN m.seq ELSE p.high_read_seq END,
        high_read_count = CASE mark.reader WHEN p.high THEN m.low_sent ELSE p.high_read_count END
      FROM unnest($1::uuid[], $2::uuid[], $3::bigint[]) WITH ORDINALITY AS mark (pair_id, reader, seq, n),
        LATERAL (SELECT seq, low_sent FROM messages
                 WHERE pair_id = mark.pair_id AND seq = mark.seq LIMIT 1) m
      WHERE p.id = mark.pair_id AND p.closed_at IS NULL
        AND m.seq > CASE mark.reader WHEN p.low THEN p.low_read_seq WHEN p.high THEN p.high_read_seq END
      RETURNING mark.n
      """;

  private record Sending(Draft draft, Instant at) {}

  private record Mark(MatchId matchId, UserId reader, long seq) {}

  private final Database database;
  private final Batcher<Sending, Optional<Appended>> appends;
  private final Batcher<Mark, Optional<Boolean>> marks;

  public PgMessageStore(Database database) {
    this.database = database;
    this.appends =
        database.batched(
            APPEND,
            Comparator.comparing(sending -> sending.draft().matchId()),
            List.of(
                Column.match(sending -> sending.draft().matchId()),
                Column.user(sending -> sending.draft().senderId()),
                Column.of(String[]::new, sending -> sending.draft().clientId()),
                Column.of(String[]::new, sending -> sending.draft().text()),
                Column.time(Sending::at)),
            (sending, row) ->
                appended(
                    sending.draft().numbered(row.getLong("last_seq"), sending.at()), row, false));
    this.marks =
        database.batched(
            MARK_READ,
            Comparator.comparing(Mark::matchId),
            List.of(
                Column.match(Mark::matchId),
                Column.user(Mark::reader),
                Column.of(Long[]::new, Mark::seq)),
            (mark, row) -> true);
  }

  @Override
  public Future<Optional<Appended>> append(Draft draft, Instant now) {
    return appends
        .submit(new Sending(draft, now))
        .compose(stored -> stored.isPresent() ? succeededFuture(stored) : findRepeat(draft));
  }

  @Override
  public Future<List<Message>> range(MatchId matchId, long first, long last) {
    return database
        .query(
            "SELECT * FROM messages WHERE pair_id = $1 AND seq BETWEEN $2 AND $3 ORDER BY seq",
            matchId.uuid(),
            first,
            last)
        .map(rows -> Sql.list(rows, PgMessageStore::read));
  }

  @Override
  public Future<Boolean> markRead(MatchId matchId, UserId reader, long seq) {
    return marks.submit(new Mark(matchId, reader, seq)).map(Optional::isPresent);
  }

  private Future<Optional<Appended>> findRepeat(Draft draft) {
    return database
        .query(FIND_REPEAT, draft.matchId().uuid(), draft.senderId().uuid(), draft.clientId())
        .map(rows -> Sql.first(rows, row -> appended(read(row), row, true)));
  }

  private static Appended appended(Message message, Row pair, boolean repeat) {
    return new Appended(message, PgPairStore.couple(pair).otherThan(message.senderId()), repeat);
  }

  private static Message read(Row row) {
    return new Message(
        new MatchId(row.getUUID("pair_id")),
        row.getLong("seq"),
        Sql.user(row, "sender"),
        row.getString("client_id"),
        row.getString("text"),
        Sql.instant(row, "sent_at"));
  }
}
