package kindling.match;

import java.time.Instant;
import kindling.core.Position;
import kindling.core.UserId;
import org.jspecify.annotations.Nullable;

/** A couple who matched, with the state of their conversation. */
public record Pair(
    MatchId id,
    Couple couple,
    Instant matchedAt,
    boolean closed,
    long lastSeq,
    @Nullable LastMessage lastMessage,
    Reading lowReading,
    Reading highReading) {

  /** How far one of the two has read, and how many of the other's messages come after that. */
  public record Reading(long seq, long unread) {}

  /** What a match list shows of a conversation. */
  public record LastMessage(UserId senderId, String text, Instant sentAt) {}

  public Reading readingOf(UserId user) {
    return couple.low().equals(user) ? lowReading : highReading;
  }

  public Position position() {
    return new Position(matchedAt, id.uuid());
  }
}
