package kindling.swipe;

import java.time.Duration;

/** What one person says about another, and how long that stands. */
public enum Decision {
  LIKE(90),
  PASS(60);

  private final int days;

  Decision(int days) {
    this.days = days;
  }

  public Duration life() {
    return Duration.ofDays(days);
  }
}
