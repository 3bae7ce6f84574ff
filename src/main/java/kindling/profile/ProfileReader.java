package kindling.profile;

import com.google.common.collect.ObjectArrays;
import java.time.Clock;
import java.time.LocalDate;
import java.util.regex.Pattern;
import kindling.api.Input;
import kindling.core.Code;
import kindling.core.Refusal;
import kindling.profile.ProfileEdit.PreferencesEdit;

/** Reads and checks the profile fields of a request. */
public final class ProfileReader {
  private static final String[] FIELDS = {
    "name", "birthDate", "gender", "bio", "paused", "location", "preferences"
  };
  private static final int MAX_NAME = 64;
  private static final int MAX_BIO = 1000;
  // Spaces, controls, marks with no letter under them, and the Hangul and Braille blanks.
  private static final Pattern INVISIBLE =
      Pattern.compile("[\\p{Z}\\p{Cc}\\p{Cf}\\p{M}\\u115f\\u1160\\u3164\\uffa0\\u2800]*");

  private final ProfileRules rules;
  private final Clock clock;

  public ProfileReader(ProfileRules rules, Clock clock) {
    this.rules = rules;
    this.clock = clock;
  }

  /** The names that {@link #edit} reads, with any that the same body may also hold. */
  public static String[] fieldsAnd(String... others) {
    return ObjectArrays.concat(FIELDS, others, String.class);
  }

  public ProfileEdit edit(Input body) {
    return new ProfileEdit(
        body.optional("name", ProfileReader::name),
        body.optional("birthDate", this::birthDate),
        body.optional("gender", this::gender),
        body.optional("bio", bio -> bio.text(0, MAX_BIO)),
        body.optional("paused", Input::bool),
        body.optional("location", location -> place(location.only("lat", "lon"))),
        body.optional("preferences", this::preferences));
  }

  static Place place(Input location) {
    return Place.around(location.get("lat").number(-90, 90), location.get("lon").number(-180, 180));
  }

  private static String name(Input input) {
    String name = input.text(1, MAX_NAME);
    if (INVISIBLE.matcher(name).matches()) {
      throw input.invalid("must not be blank");
    }
    return name;
  }

  private LocalDate birthDate(Input input) {
    LocalDate birthDate = input.date();
    int age = Age.of(birthDate, Age.today(clock));
    if (age < Age.MIN) {
      throw new Refusal(Code.UNDERAGE, "birthDate must be at least " + Age.MIN + " years ago");
    }
    if (age > Age.MAX) {
      throw input.invalid("must give an age of at most " + Age.MAX);
    }
    return birthDate;
  }

  private String gender(Input input) {
    return input.oneOf(rules.genders());
  }

  private PreferencesEdit preferences(Input input) {
    input.only("genders", "minAge", "maxAge", "maxDistanceKm");
    return new PreferencesEdit(
        input.optional(
            "genders", list -> list.list(1, 64, this::gender).stream().distinct().toList()),
        input.optional("minAge", ProfileReader::age),
        input.optional("maxAge", ProfileReader::age),
        input.optional("maxDistanceKm", km -> (int) km.integer(1, Preferences.MAX_DISTANCE_KM)));
  }

  private static int age(Input input) {
    return (int) input.integer(Age.MIN, Age.MAX);
  }
}
