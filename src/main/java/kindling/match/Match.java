package kindling.match;

import java.time.Instant;
import kindling.core.Text;
import kindling.core.UserId;
import kindling.profile.Card;
import org.jspecify.annotations.Nullable;

/** A pair as one of the two sees it. */
public record Match(
    MatchId id,
    Card user,
    Instant createdAt,
    long lastSeq,
    long unread,
    long readSeq,
    long theirReadSeq,
    Pair.@Nullable LastMessage lastMessage) {
  private static final int PREVIEW_LENGTH = 120;

  static Match of(Pair pair, UserId viewer, Card other) {
    Pair.Reading own = pair.readingOf(viewer);
    Pair.LastMessage last = pair.lastMessage();
    return new Match(
        pair.id(),
        other,
        pair.matchedAt(),
        pair.lastSeq(),
        own.unread(),
        own.seq(),
        pair.readingOf(other.userId()).seq(),
        last == null
            ? null
            : new Pair.LastMessage(
                last.senderId(), Text.shorten(last.text(), PREVIEW_LENGTH), last.sentAt()));
  }
}
