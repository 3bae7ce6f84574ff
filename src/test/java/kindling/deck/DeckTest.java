package kindling.deck;

import static kindling.testing.Async.eventually;
import static kindling.testing.Town.preferences;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.geometry.S2CellId;
import com.google.common.geometry.S2LatLng;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kindling.account.SignInTest;
import kindling.testing.Api;
import kindling.testing.ApiTest;
import kindling.testing.Person;
import kindling.testing.TestServer;
import kindling.testing.Town;
import org.junit.jupiter.api.Test;

class DeckTest extends ApiTest {
  private static final List<String> GENDERS = List.of("woman", "man", "nonbinary");

  private static void expectDeck(Person viewer, Person... expected) {
    List<String> ids = Stream.of(expected).map(Person::id).toList();
    eventually(() -> assertThat(viewer.deck()).containsExactlyInAnyOrderElementsOf(ids));
  }

  /** Swipes through everything, as a phone would. */
  private static List<String> drain(Person viewer, int limit) {
    List<String> shown = new ArrayList<>();
    for (List<JsonObject> cards = viewer.cards(limit);
        !cards.isEmpty();
        cards = viewer.cards(limit)) {
      List<String> ids = cards.stream().map(card -> card.getString("userId")).toList();
      Api.concurrently(
          ids, id -> viewer.swipe(id, id.hashCode() % 3 == 0 ? "like" : "pass").expect(200));
      shown.addAll(ids);
    }
    return shown;
  }

  /** The rule, written again with no help from the product. */
  private static boolean wants(JsonObject one, JsonObject other) {
    JsonObject wanted = one.getJsonObject("preferences");
    int age =
        Period.between(LocalDate.parse(other.getString("birthDate")), LocalDate.now(ZoneOffset.UTC))
            .getYears();
    return wanted.getJsonArray("genders").contains(other.getString("gender"))
        && age >= wanted.getInteger("minAge")
        && age <= wanted.getInteger("maxAge")
        && snapped(one).getDistance(snapped(other)).radians() * 6371.0088
            <= wanted.getInteger("maxDistanceKm");
  }

  private static S2LatLng snapped(JsonObject profile) {
    JsonObject at = profile.getJsonObject("location");
    return S2CellId.fromLatLng(S2LatLng.fromDegrees(at.getDouble("lat"), at.getDouble("lon")))
        .parent(13)
        .toLatLng();
  }

  private JsonObject someone(Random random, int number) {
    int minAge = 18 + random.nextInt(12);
    String[] wanted =
        number < 3 || random.nextBoolean()
            ? GENDERS.toArray(String[]::new)
            : new String[] {GENDERS.get(random.nextInt(3))};
    return town.profile(
        "gender", GENDERS.get(random.nextInt(3)),
        "birthDate",
            LocalDate.now(ZoneOffset.UTC)
                .minusYears(number < 3 ? 29 : 19)
                .minusDays(10 + random.nextInt(number < 3 ? 300 : 7000))
                .toString(),
        "location", town.location(random.nextGaussian() * 8, random.nextGaussian() * 8),
        "preferences",
            preferences(
                minAge,
                minAge + 10 + random.nextInt(30),
                number < 3 ? 8 << (2 * number) : 5 + random.nextInt(80),
                wanted));
  }

  @Test
  void drainingGivesExactlyWhatBruteForceFinds() {
    Random random = new Random(7);
    List<JsonObject> profiles = IntStream.range(0, 1500).mapToObj(n -> someone(random, n)).toList();
    List<Person> people = town.people(profiles.size(), profiles::get);
    town.awaitIndexed();

    int most = 0;
    for (int viewer = 0; viewer < 3; viewer++) {
      JsonObject own = profiles.get(viewer);
      List<String> expected =
          IntStream.range(0, people.size())
              .filter(
                  n ->
                      !profiles.get(n).equals(own)
                          && wants(own, profiles.get(n))
                          && wants(profiles.get(n), own))
              .mapToObj(n -> people.get(n).id())
              .toList();
      assertThat(drain(people.get(viewer), List.of(7, 20, 100).get(viewer)))
          .containsExactlyInAnyOrderElementsOf(expected);
      most = Math.max(most, expected.size());
    }
    assertThat(most).as("one deck takes several refills").isGreaterThan(400);
  }

  @Test
  void aFetchOnlyPeeks() {
    Person viewer = town.people(30).get(0);
    town.awaitIndexed();
    assertThat(viewer.cards(10)).hasSize(10).isEqualTo(viewer.cards(10));
  }

  @Test
  void swipesOnTwoDevicesStayGoneAfterARestart() {
    try (TestServer server = TestServer.with()) {
      Town village = new Town(server.api());
      Person phone = village.people(231).get(0);
      Person tablet = phone.signInAgain();
      village.awaitIndexed();
      Set<String> swiped = new HashSet<>();
      for (Person device : List.of(phone, tablet)) {
        List<String> deck = device.deck();
        Api.concurrently(deck, id -> device.swipe(id, "pass").expect(200));
        swiped.addAll(deck);
      }
      server.restart();

      assertThat(swiped).hasSize(200);
      assertThat(drain(phone, 20)).hasSize(30).doesNotContainAnyElementsOf(swiped);
    }
  }

  @Test
  void anEmptyVillageIsExhaustedUntilSomeoneArrives() {
    Person alone = town.person("preferences", preferences(18, 120, 10, "woman"));
    town.person("location", town.location(13, 0));
    town.awaitIndexed();
    assertThat(alone.api().get("/v1/deck").json())
        .isEqualTo(JsonObject.of("cards", JsonArray.of(), "exhausted", true));

    expectDeck(alone, town.person());
    assertThat(alone.api().get("/v1/deck").json().getBoolean("exhausted")).isFalse();
  }

  @Test
  void limitsCountBothWays() {
    Person ann = town.person();
    Person homebody =
        town.person(
            "location", town.location(8, 0), "preferences", preferences(18, 120, 5, "woman"));
    Person choosy = town.person("preferences", preferences(18, 25, 50, "woman"));
    Person elsewhere = town.person("preferences", preferences(18, 120, 50, "man"));
    Person fitting = town.person("location", town.location(-8, 0));

    expectDeck(ann, fitting);
    List.of(homebody, choosy, elsewhere).forEach(DeckTest::expectDeck);
  }

  @Test
  void theDateLineSeparatesNobody() {
    JsonObject near = preferences(18, 120, 25, "woman");
    Person west =
        town.person("location", JsonObject.of("lat", -17, "lon", 179.95), "preferences", near);
    Person east =
        town.person("location", JsonObject.of("lat", -17, "lon", -179.95), "preferences", near);

    expectDeck(west, east);
    expectDeck(east, west);
    assertThat(west.cards(1).get(0).getInteger("distanceKm")).isBetween(9, 12);
  }

  @Test
  void aQueuedCardGoesOnceItNoLongerFits() {
    List<Person> people = town.people(5);
    Person viewer = people.get(0);
    expectDeck(viewer, people.subList(1, 5).toArray(Person[]::new));

    people.get(1).edit(JsonObject.of("paused", true)).expect(200);
    people.get(2).api().put("/v1/me/location", town.location(70, 0)).expect(204);
    people.get(3).edit(JsonObject.of("preferences", JsonObject.of("maxAge", 20))).expect(200);
    expectDeck(viewer, people.get(4));
    people.get(1).api().get("/v1/deck").expectProblem(409, "profile_paused");

    people.get(1).edit(JsonObject.of("paused", false)).expect(200);
    expectDeck(viewer, people.get(1), people.get(4));
    viewer.api().put("/v1/me/location", town.location(75, 0)).expect(204);
    expectDeck(viewer, people.get(2));
  }

  @Test
  void noLocationIsNotNullIsland() {
    Person nowhere = new Person(api, SignInTest.signIn(SHARED, SignInTest.newAddress()));
    JsonObject profile = town.profile();
    profile.remove("location");
    assertThat(nowhere.edit(profile).json().getJsonArray("missing")).containsExactly("location");
    JsonObject zero = JsonObject.of("lat", 0, "lon", 0);
    Person islander = town.person("location", zero);

    assertThat(nowhere.api().get("/v1/deck").expectProblem(409, "profile_incomplete").text())
        .contains("location");
    nowhere.swipe(islander.id(), "like").expectProblem(409, "profile_incomplete");
    expectDeck(islander, town.person("location", zero));
  }

  @Test
  void movingWithinACellChangesNothingForAnyone() {
    Person mover = town.person();
    town.people(3);
    Person watcher = town.person("location", town.location(2, 0));
    town.awaitIndexed();
    List<JsonObject> before = watcher.cards(100);
    JsonObject own = mover.api().get("/v1/me").json();

    mover.api().put("/v1/me/location", town.location(0.2, -0.2)).expect(204);

    assertThat(mover.api().get("/v1/me").json()).isEqualTo(own);
    assertThat(watcher.cards(100)).hasSize(4).isEqualTo(before);
  }
}
