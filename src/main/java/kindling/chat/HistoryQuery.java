package kindling.chat;

import java.util.OptionalLong;
import kindling.core.UserId;
import kindling.match.MatchId;

/** A page of a conversation: forwards from {@code after} if given, else backwards. */
record HistoryQuery(
    UserId user, MatchId matchId, OptionalLong after, OptionalLong before, int limit) {

  long lastSeqUpTo(long newest) {
    long last = Math.min(newest, before.orElse(Long.MAX_VALUE) - 1);
    return after.isPresent() ? Math.min(last, Math.min(after.getAsLong(), last) + limit) : last;
  }

  long firstSeqUpTo(long last) {
    return Math.min(after.orElse(Math.max(0, last - limit)), last) + 1;
  }
}
