package kindling.store.elastic;

import static java.util.stream.Collectors.toMap;
import static kindling.store.elastic.Indexing.at;
import static kindling.store.elastic.Indexing.hidden;
import static kindling.testing.Async.get;
import static kindling.testing.Async.race;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kindling.core.UserId;
import kindling.deck.GeoIndex;
import kindling.deck.GeoIndex.Entry;
import kindling.deck.GeoIndexContract;
import kindling.profile.Place;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** The contract suite on Elasticsearch, and what moves leave behind there. */
class ElasticGeoIndexTest implements GeoIndexContract {
  private static final Indexing POD = Indexing.shared();

  static {
    get(POD.keeperOf().rebuild());
  }

  @AfterAll
  static void stop() {
    POD.close();
  }

  @Override
  public GeoIndex geoIndex() {
    return POD.index;
  }

  /** Every document that concerns these people, on any shard, by id. */
  private static Map<String, JsonObject> documentsOf(List<UserId> people) {
    POD.send(HttpMethod.POST, POD.layout.name() + "/_refresh");
    JsonObject query =
        JsonObject.of(
            "bool",
            JsonObject.of(
                "should",
                List.of(
                    Map.of("ids", Map.of("values", people.stream().map(UserId::toString).toList())),
                    Map.of(
                        "terms", Map.of("user", people.stream().map(UserId::toString).toList())))));
    return get(
            POD.client.search(
                "/" + POD.layout.name() + "/_search?size=1000", JsonObject.of("query", query)))
        .getJsonObject("hits")
        .getJsonArray("hits")
        .stream()
        .map(JsonObject.class::cast)
        .collect(toMap(hit -> hit.getString("_id"), hit -> hit.getJsonObject("_source")));
  }

  @Test
  void racingMovesLeaveOneListingOrJustAVersion() {
    Random random = new Random(5);
    List<Place> towns = IntStream.range(0, 4).mapToObj(n -> Place.around(-60, 20 * n)).toList();
    List<UserId> people = Stream.generate(UserId::random).limit(40).toList();
    List<Entry> history = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (UserId person : people) {
      for (int version = 2; version <= 12; version += 2) {
        Place town = towns.get(random.nextInt(towns.size()));
        boolean shown = random.nextInt(4) > 0;
        history.addAll(
            Collections.nCopies(2, shown ? at(town, person, version) : hidden(person, version)));
        if (version == 12 && shown) {
          expected.add(person + "@" + Geoshards.of(town));
        }
      }
      expected.add(person.toString());
    }
    Collections.shuffle(history, random);
    race(16, n -> POD.index.put(history.subList(30 * n, 30 * n + 30)));

    assertThat(documentsOf(people).keySet()).containsExactlyInAnyOrderElementsOf(expected);
    get(POD.index.put(people.stream().map(person -> hidden(person, 13)).toList()));
    assertThat(documentsOf(people).values())
        .hasSameSizeAs(people)
        .containsOnly(JsonObject.of("version", 13));
  }

  @Test
  void aMoveWhoseWriterDiedShowsOnceAndIsFinishedByARepeat() {
    Place west = Place.around(40, -0.05);
    Place east = Place.around(40, 0.05);
    assertThat(Geoshards.of(west)).isNotEqualTo(Geoshards.of(east));
    UserId mover = UserId.random();
    POD.put(at(west, mover, 1));

    String path = "/" + POD.layout.name() + "/_doc/" + mover;
    String to = Geoshards.of(east);
    Marker claimed = new Marker(2, Optional.of(to), List.of(Geoshards.of(west)));
    get(POD.client.send(HttpMethod.PUT, path, claimed.toJson()));
    get(
        POD.client.send(
            HttpMethod.PUT,
            path + "@" + to + "?version=2&version_type=external&routing=" + to,
            Documents.of(Indexing.listing(mover, east))));
    assertThat(documentsOf(List.of(mover))).hasSize(3);
    assertThat(get(POD.near(west))).containsExactly(mover);

    POD.put(at(east, mover, 2));
    assertThat(documentsOf(List.of(mover))).containsOnlyKeys(mover.toString(), mover + "@" + to);
  }

  @Test
  void aSearchIsRoutedToEveryGeoshardInItsCircleAndFewOthers() {
    Random random = new Random(6);
    for (int i = 0; i < 300; i++) {
      double lat = random.nextDouble(-88, 88);
      double lon = random.nextDouble(-180, 180);
      Place centre = Place.around(lat, lon);
      Place other = Place.around(lat + random.nextDouble(-1, 1), lon + random.nextDouble(-1, 1));
      assertThat(Geoshards.under(centre.covering((int) Math.ceil(centre.kmTo(other)), 12)))
          .contains(Geoshards.of(other));
      assertThat(Geoshards.under(centre.covering(25, 12))).hasSizeLessThanOrEqualTo(4);
    }
  }
}
