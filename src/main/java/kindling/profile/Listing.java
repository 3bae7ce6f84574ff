package kindling.profile;

import java.time.Instant;
import java.time.LocalDate;
import kindling.core.UserId;

/** The part of a complete profile that decides who is shown to whom. */
public record Listing(
    UserId id,
    LocalDate birthDate,
    String gender,
    Place place,
    Preferences preferences,
    Instant activeAt) {

  /** Whether each is someone the other is looking for. */
  public boolean fits(Listing other, LocalDate today) {
    double km = place.kmTo(other.place);
    return !id.equals(other.id) && wants(other, km, today) && other.wants(this, km, today);
  }

  private boolean wants(Listing other, double km, LocalDate today) {
    int age = Age.of(other.birthDate, today);
    return preferences.genders().contains(other.gender)
        && age >= preferences.minAge()
        && age <= preferences.maxAge()
        && km <= preferences.maxDistanceKm();
  }
}
