package kindling.chat;

import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import kindling.core.UserId;
import kindling.match.MatchId;

/** The record of messages, and of how far each person has read. */
public interface MessageStore {
  /**
   * In one atomic step: checks that the pair is active and the sender one of the two, checks that
   * the sender has not used this {@code clientId} here, and stores the message under the next
   * number. That first condition is the block check. Safe to retry; after a timeout the message may
   * or may not be stored.
   *
   * @return the message stored under this {@code clientId}, or empty if the first check failed
   */
  Future<Optional<Appended>> append(Draft draft, Instant now);

  /** The messages numbered {@code first} to {@code last}, ascending. */
  Future<List<Message>> range(MatchId matchId, long first, long last);

  /**
   * Atomically moves a member's read mark forward to an existing message of an active pair.
   *
   * @return false if the mark was there or further already
   */
  Future<Boolean> markRead(MatchId matchId, UserId reader, long seq);
}
