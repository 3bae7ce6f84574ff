package kindling.swipe;

import java.time.Instant;
import kindling.core.UserId;

/** One decision, with the time when it was first made. A replay never moves that time. */
public record Swipe(UserId swiper, UserId target, Decision decision, Instant at) {
  public boolean isLike() {
    return decision == Decision.LIKE;
  }

  /** From this moment it counts as no decision. */
  public Instant lapsesAt() {
    return at.plus(decision.life());
  }
}
