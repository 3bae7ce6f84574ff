package kindling.testing;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** The real time, plus however far a test has skipped ahead. */
public final class TestClock extends Clock {
  private volatile Duration ahead = Duration.ZERO;

  public synchronized void skip(Duration time) {
    ahead = ahead.plus(time);
  }

  public void skipTo(String time) {
    skip(Duration.between(instant(), Instant.parse(time)));
  }

  @Override
  public Instant instant() {
    return Instant.ofEpochMilli(System.currentTimeMillis() + ahead.toMillis());
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    throw new UnsupportedOperationException("Kindling knows only UTC");
  }
}
