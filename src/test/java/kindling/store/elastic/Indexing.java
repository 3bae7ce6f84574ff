package kindling.store.elastic;

import static kindling.testing.Async.VERTX;
import static kindling.testing.Async.eventually;
import static kindling.testing.Async.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.Future;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import kindling.core.Code;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.deck.Candidate;
import kindling.deck.GeoIndex;
import kindling.deck.GeoIndex.Entry;
import kindling.deck.GeoIndexContract;
import kindling.profile.Listing;
import kindling.profile.Place;
import kindling.profile.Preferences;
import kindling.testing.TestServices;

/** As much of a pod as talks to Elasticsearch. Its keeper acts only when a test has it tend. */
final class Indexing implements AutoCloseable {
  final IndexLayout layout;
  final ElasticClient client;
  final GeoIndex index;

  Indexing(List<URI> urls, Duration timeout) {
    layout = new IndexLayout("test-" + UUID.randomUUID(), 3, 1);
    client =
        new ElasticClient(VERTX, new ElasticServer(urls, new HttpClientOptions(), "", timeout));
    index = new ElasticGeoIndex(client, layout);
  }

  static Indexing shared() {
    return new Indexing(List.of(TestServices.elasticsearch()), Duration.ofSeconds(30));
  }

  static Listing listing(UserId id, Place place) {
    return new Listing(
        id,
        LocalDate.of(1995, 4, 23),
        "woman",
        place,
        new Preferences(List.of("woman"), 18, 120, 25),
        GeoIndexContract.NOON);
  }

  static Entry at(Place place, UserId id, long version) {
    return new Entry(id, version, Optional.of(listing(id, place)));
  }

  static Entry hidden(UserId id, long version) {
    return new Entry(id, version, Optional.empty());
  }

  static void assertUnavailable(Future<?> call) {
    assertThatThrownBy(() -> get(call))
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(Code.UNAVAILABLE));
  }

  IndexKeeper keeper(IndexKeeper.Source source) {
    return new IndexKeeper(VERTX, client, layout, source);
  }

  IndexKeeper keeperOf(Entry... record) {
    return keeper(consumer -> consumer.apply(List.of(record)));
  }

  void tendUntilServing(IndexKeeper keeper) {
    eventually(
        () -> {
          get(keeper.tend().otherwiseEmpty());
          assertThat(keeper.isServing()).isTrue();
        });
  }

  List<Catalog.Index> indexes() {
    return get(new Catalog(client, layout).list());
  }

  void put(Entry... entries) {
    get(index.put(List.of(entries)));
  }

  Future<List<UserId>> near(Place place) {
    return index
        .search(listing(UserId.random(), place), GeoIndexContract.TODAY, id -> true, 1000)
        .map(found -> found.stream().map(Candidate::id).toList());
  }

  JsonObject send(HttpMethod method, String path) {
    return get(client.send(method, "/" + path, null));
  }

  @Override
  public void close() {
    client.close();
  }
}
