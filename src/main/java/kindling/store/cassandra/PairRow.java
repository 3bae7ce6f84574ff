package kindling.store.cassandra;

import com.datastax.oss.driver.api.core.cql.Row;
import io.vertx.core.Future;
import java.util.Optional;
import java.util.UUID;
import kindling.core.UserId;
import kindling.match.Couple;
import kindling.match.MatchId;
import kindling.match.Pair;
import org.jspecify.annotations.Nullable;

/**
 * The static cells of a pair's partition, as a quorum read gave them. That read misses no
 * acknowledged write, and whatever it shows is decided. It can miss a proposal still in progress,
 * so act on it only with a condition, or on what can never change back.
 *
 * @param pair empty unless the two matched at some time
 * @param lowSent how many of the messages are from the lower id
 * @param closure the id of the {@link Closure} that closed it
 */
record PairRow(Optional<Pair> pair, long lowSent, @Nullable UUID closure) {
  private static final String FIND =
      """
      SELECT DISTINCT low, high, matched_at, closure, last_seq, low_sent, last_sender, last_text,
        last_sent_at, low_read_seq, low_read_count, high_read_seq, high_read_count
      FROM pairs WHERE id = ?
      """;
  private static final PairRow ABSENT = new PairRow(Optional.empty(), 0, null);

  static Future<PairRow> find(Keyspace keyspace, MatchId id) {
    return keyspace
        .query(FIND, id.uuid())
        .map(rows -> rows.isEmpty() ? ABSENT : read(id, rows.get(0)));
  }

  /** What the names of this person's columns start with. */
  static String sideOf(Couple couple, UserId user) {
    return couple.low().equals(user) ? "low" : "high";
  }

  boolean exists() {
    return pair.isPresent() || closure != null;
  }

  Optional<Pair> active() {
    return pair.filter(matched -> !matched.closed());
  }

  private static PairRow read(MatchId id, Row row) {
    return new PairRow(
        row.isNull("matched_at") ? Optional.empty() : Optional.of(readPair(id, row)),
        row.getLong("low_sent"),
        row.getUuid("closure"));
  }

  private static Pair readPair(MatchId id, Row row) {
    long lastSeq = row.getLong("last_seq");
    long lowSent = row.getLong("low_sent");
    return new Pair(
        id,
        new Couple(Cql.user(row, "low"), Cql.user(row, "high")),
        Cql.instant(row, "matched_at"),
        !row.isNull("closure"),
        lastSeq,
        lastSeq == 0
            ? null
            : new Pair.LastMessage(
                Cql.user(row, "last_sender"),
                Cql.text(row, "last_text"),
                Cql.instant(row, "last_sent_at")),
        readReading(row, "low", lastSeq - lowSent),
        readReading(row, "high", lowSent));
  }

  private static Pair.Reading readReading(Row row, String side, long received) {
    return new Pair.Reading(
        row.getLong(side + "_read_seq"), received - row.getLong(side + "_read_count"));
  }
}
