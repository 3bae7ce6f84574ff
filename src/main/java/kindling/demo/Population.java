package kindling.demo;

import com.google.common.base.Splitter;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import kindling.core.Signer;
import kindling.core.UserId;
import kindling.profile.Age;
import kindling.profile.Place;
import kindling.profile.Preferences;
import kindling.profile.Profile;

/** Makes up the city's people. The same number always gives the same person. */
final class Population {
  static final int SIZE = 3000;

  private static final Map<String, List<String>> NAMES =
      Map.of(
          "woman",
          words(
              "Amara Beatriz Chloé Dalia Elif Freya Giulia Hana Inês Joana Keiko Leila Maya Noor"
                  + " Olivia Priya Rosa Sofia Thandi Uma Vera Yara Zoë Mei Carmen Ingrid Nadia Alba"
                  + " Aisha Bianca Clara Dina Esme Farah Greta Imani Julia Lara Lucía Marta Nina Paloma"
                  + " Renata Sana Tessa Valentina Wanda Ximena Yuki Zara Catarina Anouk Ayla Mariam"),
          "man",
          words(
              "Adrian Bruno Caleb Diogo Emre Felix Gabriel Hugo Idris João Kenji Luca Mateo Nikhil"
                  + " Omar Pedro Rafael Samir Tomás Viktor Wei Xavier Yusuf André Kofi Jonas Theo Iñigo"
                  + " Amir Bastian Ciro Daniel Elias Filipe Gonçalo Henrik Ivan Jamal Karim Leo Marco Nuno"
                  + " Oscar Paulo Quentin Ravi Simão Tariq Vasco Will Yann Zeke Arjun Dario Malik"));
  private static final List<String> ANY_NAMES =
      words("Alex Ari Charlie Eden Jules Kai Luz Mica Noa Remy Robin Sam Sasha Sol Toni Val");

  private static final List<String> OPENERS =
      List.of(
          "Architect by day, ceramics disaster by night.",
          "Nurse. Excellent in a crisis, hopeless with menus.",
          "I moved here for a summer. That was six years ago.",
          "Teacher, so I will notice if you didn't do the reading.",
          "Sound engineer with opinions about café playlists.",
          "Marine biologist. Ask me about octopuses at your own risk.",
          "Baker, up at four. Dinner at six suits me fine.",
          "I translate novels and reread the endings first.",
          "Software, but I go outside, I promise.",
          "Bike courier turned map maker.",
          "Vet. Yes, you can show me photos of your dog.",
          "Third-generation bookseller, first-generation surfer.");
  private static final List<String> PASTIMES =
      List.of(
          "Sundays are for flea markets and long lunches.",
          "Currently ranking every custard tart in town.",
          "Happiest on a night train with a window seat.",
          "I climb, badly and often.",
          "Forty houseplants, all named. 🌿",
          "Learning the cello; my neighbours are learning patience.",
          "Cold sea swims, hot coffee after.",
          "I take film photos and forget to develop them.",
          "Undefeated at pub quiz geography.",
          "Will cook for you if you do the washing up.");
  private static final List<String> HOPES =
      List.of(
          "Looking for someone to get lost with.",
          "Tell me your most useless talent.",
          "Bring a good story; I'll bring the wine.",
          "Show me your favourite view of the river.",
          "Kindness first, then snacks.",
          "");

  private final List<String> genders;
  private final Signer ids;

  Population(List<String> genders, String secret) {
    this.genders = genders;
    this.ids = new Signer(secret, "demo people");
  }

  UserId idOf(int number) {
    return UserId.of(UUID.nameUUIDFromBytes(ids.sign("person " + number).asBytes()));
  }

  /** Someone who lives within a few kilometres of the centre, and was active this week. */
  Profile resident(int number, Instant now) {
    Random random = new Random(idOf(number).low());
    // Nine in ten have one of the first two genders, which take turns.
    int gender =
        (number % 10 == 9 ? 2 + number / 10 % Math.max(1, genders.size() - 2) : number % 2)
            % genders.size();
    int age = 21 + (int) Math.min(50, Math.abs(random.nextGaussian()) * 12);
    List<String> wanted =
        gender > 1 || random.nextInt(3) == 0
            ? genders
            : List.of(genders.get((random.nextInt(8) == 0 ? gender : 1 - gender) % genders.size()));
    return person(
            idOf(number),
            nameOf(genders.get(gender), number / 2),
            genders.get(gender),
            age,
            new Preferences(
                wanted, Math.max(Age.MIN, age - 12), age + 14, 25 + random.nextInt(136)),
            Place.around(
                Demo.CITY.lat() + 0.02 + random.nextGaussian() * 0.03,
                Demo.CITY.lon() + random.nextGaussian() * 0.045),
            now)
        .withActiveAt(now.minusSeconds(3600 + random.nextInt(7 * 86_400)));
  }

  /** One of two people in the centre who are open to each other and were active just now. */
  Profile newcomer(int which, Instant now) {
    UserId id = UserId.random();
    String gender = genders.get(which % genders.size());
    return person(
        id,
        nameOf(gender, id.hashCode()),
        gender,
        28 + which,
        new Preferences(List.of(genders.get((1 - which) % genders.size())), 24, 36, 25),
        Place.around(Demo.CITY.lat() + 0.02 * which, Demo.CITY.lon()),
        now);
  }

  private static Profile person(
      UserId id,
      String name,
      String gender,
      int age,
      Preferences preferences,
      Place place,
      Instant now) {
    Random random = new Random(id.high());
    String bio = pick(OPENERS, random) + " " + pick(PASTIMES, random) + " " + pick(HOPES, random);
    return new Profile(
        id,
        0,
        name,
        LocalDate.ofInstant(now, ZoneOffset.UTC).minusYears(age).minusDays(random.nextInt(360)),
        gender,
        bio.strip(),
        false,
        place,
        preferences,
        Illustration.album(gender, age, random.nextLong()),
        now);
  }

  /** Names take turns, so that no two of the featured people share one. */
  private static String nameOf(String gender, int turn) {
    List<String> names = NAMES.getOrDefault(gender, ANY_NAMES);
    return names.get(Math.floorMod(turn, names.size()));
  }

  static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> words(String text) {
    return Splitter.on(' ').splitToList(text);
  }
}
