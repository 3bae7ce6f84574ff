package kindling.safety;

import java.time.Instant;
import kindling.core.Position;
import kindling.core.UserId;
import kindling.match.Couple;

/** An entry in the blocker's list. What keeps the two apart is their closed pair. */
public record Block(UserId blocker, UserId blocked, Instant at) {
  public Couple couple() {
    return Couple.of(blocker, blocked);
  }

  public Position position() {
    return new Position(at, blocked.uuid());
  }
}
