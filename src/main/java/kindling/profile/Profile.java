package kindling.profile;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import kindling.core.Code;
import kindling.core.Refusal;
import kindling.core.UserId;
import org.jspecify.annotations.Nullable;

/**
 * A person's profile, complete or not. A part that has been set can change but never be unset.
 *
 * @param version counts saves; zero for a profile that was never saved
 * @param activeAt when they last opened their deck, to the hour
 */
public record Profile(
    UserId id,
    long version,
    @Nullable String name,
    @Nullable LocalDate birthDate,
    @Nullable String gender,
    String bio,
    boolean paused,
    @Nullable Place place,
    Preferences preferences,
    List<Photo> photos,
    Instant activeAt) {

  public static Profile blank(UserId id) {
    return new Profile(
        id, 0, null, null, null, "", false, null, Preferences.UNSET, List.of(), Instant.EPOCH);
  }

  /** The fields that must be filled in before this person can see or like anyone. */
  public List<String> missing() {
    List<String> missing = new ArrayList<>();
    addIf(name == null, "name", missing);
    addIf(birthDate == null, "birthDate", missing);
    addIf(gender == null, "gender", missing);
    addIf(preferences.genders().isEmpty(), "preferences.genders", missing);
    addIf(place == null, "location", missing);
    return missing;
  }

  /** What decks need to know. Refuses an incomplete profile, naming what it lacks. */
  public Listing requireListing() {
    List<String> missing = missing();
    if (!missing.isEmpty()) {
      throw new Refusal(
          Code.PROFILE_INCOMPLETE, "your profile still needs: " + String.join(", ", missing));
    }
    return new Listing(
        id,
        requireNonNull(birthDate),
        requireNonNull(gender),
        requireNonNull(place),
        preferences,
        activeAt);
  }

  /** The listing, if this profile belongs in other people's decks. */
  public Optional<Listing> visibleListing(int minPhotos) {
    boolean visible = !paused && photos.size() >= minPhotos && missing().isEmpty();
    return visible ? Optional.of(requireListing()) : Optional.empty();
  }

  public Profile withPhotos(List<Photo> photos) {
    return new Profile(
        id, version, name, birthDate, gender, bio, paused, place, preferences, photos, activeAt);
  }

  public Profile withActiveAt(Instant activeAt) {
    return new Profile(
        id, version, name, birthDate, gender, bio, paused, place, preferences, photos, activeAt);
  }

  public Profile withVersion(long version) {
    return new Profile(
        id, version, name, birthDate, gender, bio, paused, place, preferences, photos, activeAt);
  }

  private static void addIf(boolean condition, String field, List<String> fields) {
    if (condition) {
      fields.add(field);
    }
  }
}
