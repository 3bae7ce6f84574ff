package kindling.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import kindling.profile.Place;

/**
 * A place far from every other town, whose people by default all fit each other. In a cluster they
 * are on alternating pods.
 */
public final class Town {
  /** Two people who have matched. */
  public record Matched(Person ann, Person bob, String id) {
    public String path() {
      return "/v1/matches/" + id;
    }
  }

  private static final AtomicInteger TOWNS = new AtomicInteger();

  private final AtomicInteger residents = new AtomicInteger();
  private final Api api;
  private final Place.Coordinates centre;

  public Town(Api api) {
    int number = TOWNS.getAndIncrement();
    int row = number / 60;
    this.api = api;
    this.centre = Place.around(-5 + 4.0 * row, -150 + 5.0 * (number % 60)).centre();
  }

  /** A point so many kilometres from the centre of the town's own cell, roughly. */
  public JsonObject location(double northKm, double eastKm) {
    double lon = centre.lon() + eastKm / 111.2 / Math.cos(Math.toRadians(centre.lat()));
    return JsonObject.of("lat", centre.lat() + northKm / 111.2, "lon", lon);
  }

  /** A complete profile, with any fields replaced that are given as name, value, name, value. */
  public JsonObject profile(Object... changes) {
    JsonObject profile =
        JsonObject.of(
            "name", "Test Person",
            "birthDate", "1995-04-23",
            "gender", "woman",
            "location", location(0, 0),
            "preferences", preferences(18, 120, 50, "woman", "man", "nonbinary"));
    for (int i = 0; i < changes.length; i += 2) {
      profile.put((String) changes[i], changes[i + 1]);
    }
    return profile;
  }

  public static JsonObject preferences(int minAge, int maxAge, int km, String... genders) {
    return JsonObject.of(
        "genders", List.of(genders), "minAge", minAge, "maxAge", maxAge, "maxDistanceKm", km);
  }

  public Person person(Object... changes) {
    return people(1, number -> profile(changes)).get(0);
  }

  public List<Person> people(int count) {
    return people(count, number -> profile());
  }

  public List<Person> people(int count, IntFunction<JsonObject> profile) {
    Api admin = api.as(TestServer.ADMIN_KEY);
    return Api.concurrently(
            IntStream.range(0, count).mapToObj(profile).toList(),
            body -> admin.post("/v1/admin/users", body))
        .stream()
        .map(
            created -> new Person(api.hop(residents.getAndIncrement()), created.expect(201).json()))
        .toList();
  }

  /** Waits until everyone made so far can be found, by waiting for a later pair in a far town. */
  public void awaitIndexed() {
    // Twice, since a pair can overtake the batch that another pod is relaying at that moment.
    for (int round = 0; round < 2; round++) {
      List<Person> probes = new Town(api).people(2);
      Async.eventually(() -> assertThat(probes.get(0).deck()).containsExactly(probes.get(1).id()));
    }
  }

  public Matched match() {
    Person ann = person("name", "Ann");
    Person bob = person("name", "Bob");
    return new Matched(ann, bob, ann.matchWith(bob));
  }
}
