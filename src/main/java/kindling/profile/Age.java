package kindling.profile;

import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** Ages change at midnight UTC. Someone born on 29 February turns a year older on 1 March. */
public final class Age {
  public static final int MIN = 18;
  public static final int MAX = 120;

  private Age() {}

  public static LocalDate today(Clock clock) {
    return LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
  }

  public static int of(LocalDate birthDate, LocalDate today) {
    return of(digits(birthDate), digits(today));
  }

  /** The same on dates as {@link #digits}, for indexes. */
  public static int of(int birthDigits, int todayDigits) {
    return (todayDigits - birthDigits) / 10_000;
  }

  /** 1995-04-23 as 19950423. */
  public static int digits(LocalDate date) {
    return date.getYear() * 10_000 + date.getMonthValue() * 100 + date.getDayOfMonth();
  }
}
