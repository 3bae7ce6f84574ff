package kindling.profile;

import java.util.List;

/** Whom a person wants to see, and to be seen by. All bounds are inclusive. */
public record Preferences(List<String> genders, int minAge, int maxAge, int maxDistanceKm) {
  public static final int MAX_DISTANCE_KM = 160;

  /** Everything has a default but the genders, which nobody should guess. */
  public static final Preferences UNSET = new Preferences(List.of(), Age.MIN, Age.MAX, 50);
}
