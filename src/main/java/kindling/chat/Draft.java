package kindling.chat;

import java.time.Instant;
import kindling.api.Input;
import kindling.core.UserId;
import kindling.match.MatchId;

/** A message that has no number yet. The sender's {@code clientId} identifies it across retries. */
public record Draft(MatchId matchId, UserId senderId, String clientId, String text) {
  private static final int MAX_CLIENT_ID = 64;
  private static final int MAX_TEXT = 4000;

  public static Draft read(UserId sender, Input matchId, Input fields) {
    String clientId = readClientId(fields.get("clientId"));
    String text = fields.get("text").text(1, MAX_TEXT);
    return new Draft(MatchId.read(matchId), sender, clientId, text);
  }

  public static String readClientId(Input input) {
    return input.text(1, MAX_CLIENT_ID);
  }

  public Message numbered(long seq, Instant sentAt) {
    return new Message(matchId, seq, senderId, clientId, text, sentAt);
  }
}
