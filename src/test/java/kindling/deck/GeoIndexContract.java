package kindling.deck;

import static kindling.testing.Async.eventually;
import static kindling.testing.Async.get;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import kindling.core.UserId;
import kindling.profile.Listing;
import kindling.profile.Place;
import kindling.profile.Preferences;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What every {@link GeoIndex} must do. Each test keeps to its own part of the world. */
public interface GeoIndexContract {
  List<String> GENDERS = List.of("woman", "man", "nonbinary");
  LocalDate TODAY = LocalDate.of(2027, 2, 28);
  Instant NOON = Instant.parse("2027-02-28T12:00:00Z");

  GeoIndex geoIndex();

  private static Listing anyone(Random random, double lat, double lon, double spreadDegrees) {
    int minAge = 18 + random.nextInt(8);
    List<String> wanted = GENDERS.stream().filter(gender -> random.nextInt(4) > 0).toList();
    return new Listing(
        new UserId(random.nextLong(), random.nextLong()),
        // Birthdays crowd around today, 29 February included.
        LocalDate.of(1996 + random.nextInt(12), 2, 27).plusDays(random.nextInt(4)),
        GENDERS.get(random.nextInt(3)),
        Place.around(
            Math.min(90, lat + random.nextGaussian() * spreadDegrees),
            lon + random.nextGaussian() * spreadDegrees),
        new Preferences(
            wanted.isEmpty() ? GENDERS : wanted,
            minAge,
            minAge + 2 + random.nextInt(10),
            List.of(2, 10, 25, 80, 160).get(random.nextInt(5))),
        NOON.minusSeconds(random.nextInt(500)));
  }

  private static Listing easygoing(UserId id, double lat, double lon) {
    return new Listing(
        id,
        LocalDate.of(1995, 4, 23),
        "woman",
        Place.around(lat, lon),
        new Preferences(GENDERS, 18, 120, 25),
        NOON);
  }

  private static GeoIndex.Entry entry(Listing listing, long version) {
    return new GeoIndex.Entry(listing.id(), version, Optional.of(listing));
  }

  private void put(GeoIndex.Entry... entries) {
    get(geoIndex().put(List.of(entries)));
  }

  private List<UserId> found(Listing viewer) {
    return get(geoIndex().search(viewer, TODAY, id -> true, 10_000)).stream()
        .map(Candidate::id)
        .toList();
  }

  /** A city, the date line, a pole, and a corner where three faces of the S2 cube meet. */
  @ParameterizedTest
  @CsvSource({"52.5, 13.4, 0.05", "-17, 180, 0.4", "89.8, 0, 0.5", "35.26, 45, 0.4"})
  default void itFindsExactlyWhatBruteForceFinds(double lat, double lon, double spread) {
    Random random = new Random((long) lat);
    List<Listing> people =
        Stream.generate(() -> anyone(random, lat, lon, spread)).limit(1500).toList();
    get(geoIndex().put(people.stream().map(listing -> entry(listing, 1)).toList()));

    int fitting = 0;
    for (Listing viewer : people.subList(0, 40)) {
      List<UserId> expected =
          people.stream().filter(other -> viewer.fits(other, TODAY)).map(Listing::id).toList();
      eventually(() -> assertThat(found(viewer)).containsExactlyInAnyOrderElementsOf(expected));
      fitting += expected.size();
    }
    assertThat(fitting).isGreaterThan(200);
  }

  @Test
  default void itPagesPastTheUnwantedAndGivesTheMostRecentFirst() {
    Random random = new Random(2);
    Listing viewer = easygoing(UserId.random(), 10, 10);
    List<Listing> newestFirst = new ArrayList<>();
    for (int i = 0; i < 2500; i++) {
      Place place =
          Place.around(10 + random.nextDouble(-0.1, 0.1), 10 + random.nextDouble(-0.1, 0.1));
      newestFirst.add(
          new Listing(
              UserId.random(),
              viewer.birthDate(),
              "man",
              place,
              viewer.preferences(),
              NOON.minusSeconds(i)));
    }
    get(geoIndex().put(newestFirst.stream().map(listing -> entry(listing, 1)).toList()));
    List<UserId> ids = newestFirst.stream().map(Listing::id).toList();
    Set<UserId> seen = Set.copyOf(ids.subList(0, 2200));

    eventually(
        () ->
            assertThat(get(geoIndex().search(viewer, TODAY, id -> !seen.contains(id), 200)))
                .extracting(Candidate::id)
                .isEqualTo(ids.subList(2200, 2400)));
  }

  @Test
  default void theHighestVersionStandsWhateverTheOrder() {
    Listing inLima = easygoing(UserId.random(), -12, -77);
    Listing inPerth = easygoing(UserId.random(), -32, 116);
    UserId mover = UserId.random();
    put(entry(easygoing(mover, -12, -77), 1));
    eventually(() -> assertThat(found(inLima)).containsExactly(mover));

    put(entry(easygoing(mover, -32, 116), 3));
    put(entry(easygoing(mover, -12, -77), 2), new GeoIndex.Entry(mover, 2, Optional.empty()));
    eventually(() -> assertThat(found(inPerth)).containsExactly(mover));
    eventually(() -> assertThat(found(inLima)).isEmpty());

    put(new GeoIndex.Entry(mover, 5, Optional.empty()));
    put(entry(easygoing(mover, -32, 116), 4));
    eventually(() -> assertThat(found(inPerth)).isEmpty());

    put(entry(easygoing(mover, -12, -77), 6));
    eventually(() -> assertThat(found(inLima)).containsExactly(mover));
  }
}
