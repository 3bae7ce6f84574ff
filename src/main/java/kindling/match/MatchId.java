package kindling.match;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.UUID;
import kindling.api.Input;

/** Anyone can compute one from two user ids, so holding it proves nothing. */
public record MatchId(UUID uuid) implements Comparable<MatchId> {
  public static MatchId read(Input input) {
    return new MatchId(input.idOf("match"));
  }

  @Override
  public int compareTo(MatchId other) {
    return uuid.compareTo(other.uuid);
  }

  @JsonValue
  @Override
  public String toString() {
    return uuid.toString();
  }
}
