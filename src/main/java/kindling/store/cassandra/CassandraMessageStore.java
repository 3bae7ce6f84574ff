package kindling.store.cassandra;

import static io.vertx.core.Future.succeededFuture;

import com.datastax.oss.driver.api.core.cql.Row;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import kindling.chat.Appended;
import kindling.chat.Draft;
import kindling.chat.Message;
import kindling.chat.MessageStore;
import kindling.core.UserId;
import kindling.match.MatchId;
import kindling.match.Pair;

/**
 * Messages. One conditional batch on the pair's partition takes the next number, claims the client
 * id and stores the message, so Paxos orders appends among themselves and against a block.
 */
public final class CassandraMessageStore implements MessageStore {
  private static final String APPEND =
      """
      BEGIN BATCH
        UPDATE pairs SET last_seq = ?, low_sent = ?, last_sender = ?, last_text = ?, last_sent_at = ?
        WHERE id = ? IF closure = null AND last_seq = ?;
        UPDATE pairs SET claimed_seq = ?, claimed_by = ?
        WHERE id = ? AND seq = 0 AND claim = ? IF claimed_seq = null;
        UPDATE pairs SET low_sent_so_far = ?, sender = ?, text = ?, sent_at = ?, client_id = ?
        WHERE id = ? AND seq = ? AND claim = '';
      APPLY BATCH
      """;
  private static final String FIND_CLAIM =
      "SELECT claimed_seq, claimed_by FROM pairs WHERE id = ? AND seq = 0 AND claim = ?";
  private static final String RANGE =
      """
      SELECT seq, sender, client_id, text, sent_at, low_sent_so_far FROM pairs
      WHERE id = ? AND seq >= ? AND seq <= ?
      """;
  private static final String MARK_READ =
      """
      UPDATE pairs SET %1$s_read_seq = ?, %1$s_read_count = ?
      WHERE id = ? IF closure = null AND %1$s_read_seq < ?
      """;

  /** The call's id is stored with its message, which is how it knows its own after a timeout. */
  private record Sending(Draft draft, Instant at, UUID call) {
    String claim() {
      return draft.senderId() + ":" + draft.clientId();
    }
  }

  private final Keyspace keyspace;
  private final Turns turns;

  public CassandraMessageStore(Vertx vertx, Keyspace keyspace) {
    this.keyspace = keyspace;
    this.turns = new Turns(vertx);
  }

  @Override
  public Future<Optional<Appended>> append(Draft draft, Instant now) {
    Sending sending = new Sending(draft, now, UUID.randomUUID());
    return turns.take(draft.matchId(), () -> keyspace.settle(unsure -> tryAppend(sending)));
  }

  @Override
  public Future<List<Message>> range(MatchId matchId, long first, long last) {
    return rows(matchId, Math.max(1, first), last)
        .map(rows -> rows.stream().map(row -> read(matchId, row)).toList());
  }

  @Override
  public Future<Boolean> markRead(MatchId matchId, UserId reader, long seq) {
    return turns.take(
        matchId, () -> keyspace.settle(unsure -> tryMark(matchId, reader, seq, unsure)));
  }

  private Future<Optional<Appended>> tryAppend(Sending sending) {
    MatchId id = sending.draft().matchId();
    Future<PairRow> state = PairRow.find(keyspace, id);
    Future<List<Row>> claims = keyspace.query(FIND_CLAIM, id.uuid(), sending.claim());
    return Future.all(state, claims)
        .compose(
            both -> {
              Optional<Pair> pair =
                  state
                      .result()
                      .pair()
                      .filter(found -> found.couple().includes(sending.draft().senderId()));
              if (pair.isPresent() && !claims.result().isEmpty()) {
                return findClaimed(sending, pair.get(), claims.result().get(0));
              }
              return pair.isEmpty() || pair.get().closed()
                  ? succeededFuture(Optional.empty())
                  : write(sending, pair.get(), state.result().lowSent()).map(Optional::of);
            });
  }

  private Future<Appended> write(Sending sending, Pair pair, long lowSent) {
    Message message = sending.draft().numbered(pair.lastSeq() + 1, sending.at());
    UserId sender = message.senderId();
    UUID id = pair.id().uuid();
    long seq = message.seq();
    long lowSentNow = pair.couple().low().equals(sender) ? lowSent + 1 : lowSent;
    List<Object> state =
        List.of(
            seq, lowSentNow, sender.uuid(), message.text(), message.sentAt(), id, pair.lastSeq());
    List<Object> claim = List.of(seq, sending.call(), id, sending.claim());
    List<Object> row =
        List.of(
            lowSentNow,
            sender.uuid(),
            message.text(),
            message.sentAt(),
            message.clientId(),
            id,
            seq);
    return keyspace
        .writeIf(APPEND, Stream.of(state, claim, row).flatMap(List::stream).toArray())
        .map(new Appended(message, pair.couple().otherThan(sender), false));
  }

  // This call's own message got in before any closing, so it is answered as it would have been.
  private Future<Optional<Appended>> findClaimed(Sending sending, Pair pair, Row claim) {
    boolean repeat = !sending.call().equals(claim.getUuid("claimed_by"));
    if (repeat && pair.closed()) {
      return succeededFuture(Optional.empty());
    }
    long seq = claim.getLong("claimed_seq");
    UserId recipient = pair.couple().otherThan(sending.draft().senderId());
    return range(pair.id(), seq, seq)
        .map(found -> Optional.of(new Appended(found.get(0), recipient, repeat)));
  }

  private Future<Boolean> tryMark(MatchId id, UserId reader, long seq, boolean unsure) {
    return PairRow.find(keyspace, id)
        .map(
            row ->
                row.active()
                    .filter(pair -> pair.couple().includes(reader) && seq <= pair.lastSeq()))
        .compose(
            pair -> {
              if (pair.isEmpty()) {
                return succeededFuture(false);
              }
              long mark = pair.get().readingOf(reader).seq();
              return seq > mark
                  ? mark(pair.get(), reader, seq).map(true)
                  : succeededFuture(unsure && seq == mark);
            });
  }

  private Future<Void> mark(Pair pair, UserId reader, long seq) {
    return rows(pair.id(), seq, seq)
        .map(rows -> rows.get(0).getLong("low_sent_so_far"))
        .compose(
            lowSent ->
                keyspace.writeIf(
                    MARK_READ.formatted(PairRow.sideOf(pair.couple(), reader)),
                    seq,
                    pair.couple().low().equals(reader) ? seq - lowSent : lowSent,
                    pair.id().uuid(),
                    seq));
  }

  /**
   * A caller can learn a number from a commit that has reached one replica only, and then ask two
   * others for its message. A serial read finishes that commit, at a price worth paying only then.
   */
  private Future<List<Row>> rows(MatchId id, long first, long last) {
    return keyspace
        .query(RANGE, id.uuid(), first, last)
        .compose(
            rows ->
                rows.size() > last - first
                    ? succeededFuture(rows)
                    : keyspace.querySerially(RANGE, id.uuid(), first, last));
  }

  private static Message read(MatchId id, Row row) {
    return new Message(
        id,
        row.getLong("seq"),
        Cql.user(row, "sender"),
        Cql.text(row, "client_id"),
        Cql.text(row, "text"),
        Cql.instant(row, "sent_at"));
  }
}
