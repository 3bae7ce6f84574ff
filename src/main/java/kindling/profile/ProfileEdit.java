package kindling.profile;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import kindling.core.Refusal;

/** A checked change to a profile. What is empty stays as it is. */
public record ProfileEdit(
    Optional<String> name,
    Optional<LocalDate> birthDate,
    Optional<String> gender,
    Optional<String> bio,
    Optional<Boolean> paused,
    Optional<Place> place,
    Optional<PreferencesEdit> preferences)
    implements UnaryOperator<Profile> {

  /** The same for the parts of the preferences. */
  public record PreferencesEdit(
      Optional<List<String>> genders,
      Optional<Integer> minAge,
      Optional<Integer> maxAge,
      Optional<Integer> maxDistanceKm) {

    Preferences apply(Preferences old) {
      int min = minAge.orElse(old.minAge());
      int max = maxAge.orElse(old.maxAge());
      if (min > max) {
        throw Refusal.invalid("preferences.minAge", "must not be above preferences.maxAge");
      }
      return new Preferences(
          genders.orElse(old.genders()), min, max, maxDistanceKm.orElse(old.maxDistanceKm()));
    }
  }

  public static ProfileEdit moveTo(Place place) {
    return new ProfileEdit(
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.of(place),
        Optional.empty());
  }

  @Override
  public Profile apply(Profile old) {
    return new Profile(
        old.id(),
        old.version(),
        name.orElse(old.name()),
        birthDate.orElse(old.birthDate()),
        gender.orElse(old.gender()),
        bio.orElse(old.bio()),
        paused.orElse(old.paused()),
        place.orElse(old.place()),
        preferences.map(edit -> edit.apply(old.preferences())).orElse(old.preferences()),
        old.photos(),
        old.activeAt());
  }
}
