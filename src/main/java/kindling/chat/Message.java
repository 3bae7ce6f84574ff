package kindling.chat;

import java.time.Instant;
import kindling.core.UserId;
import kindling.match.MatchId;

/** A stored message. */
public record Message(
    MatchId matchId, long seq, UserId senderId, String clientId, String text, Instant sentAt) {}
