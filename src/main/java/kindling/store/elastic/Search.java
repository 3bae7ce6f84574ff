package kindling.store.elastic;

import com.google.common.geometry.S2CellId;
import io.vertx.core.Future;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import kindling.core.Futures;
import kindling.core.UserId;
import kindling.deck.Candidate;
import kindling.profile.Age;
import kindling.profile.Listing;
import kindling.profile.Place;
import kindling.profile.Preferences;

/**
 * One search, page by page. Elasticsearch decides gender and age exactly, and distance generously;
 * distance is then settled here, with the arithmetic of {@link Listing#fits}.
 */
final class Search {
  private static final int MIN_PAGE = 50;
  private static final int MAX_PAGE = 2000;
  private static final int FINEST_CELL = 12;
  private static final int YEAR = 10_000;
  // A query cannot compare a distance with a field. So people are grouped by their own limit, and
  // each group must be within the largest limit it has.
  private static final int[] REACH_KM = {2, 5, 10, 25, 50, 100, Preferences.MAX_DISTANCE_KM};
  // Far more than Elasticsearch's rounding of coordinates can move a point.
  private static final int SLACK_METRES = 20;

  private final ElasticClient client;
  private final Listing viewer;
  private final Predicate<UserId> wanted;
  private final int count;
  private final String path;
  private final JsonObject request;
  // By person, since someone who is moving is listed twice for a moment.
  private final Map<UserId, Candidate> found = new LinkedHashMap<>();
  private int pageSize;

  Search(
      ElasticClient client,
      String index,
      Listing viewer,
      LocalDate today,
      Predicate<UserId> wanted,
      int count) {
    this.client = client;
    this.viewer = viewer;
    this.wanted = wanted;
    this.count = count;
    this.pageSize = Math.min(MAX_PAGE, Math.max(MIN_PAGE, count + count / 2));
    List<S2CellId> cells =
        viewer.place().covering(viewer.preferences().maxDistanceKm(), FINEST_CELL);
    // Partial results would pass for an exhausted deck.
    this.path =
        "/%s/_search?routing=%s&allow_partial_search_results=false&filter_path=%s"
            .formatted(
                index,
                String.join(",", Geoshards.under(cells)),
                "_shards.failed,hits.hits.sort,hits.hits.fields");
    this.request =
        new JsonObject()
            .put("query", allOf(within(cells), withinReach(), fitting(today)))
            .put(
                "sort",
                JsonArray.of(JsonObject.of("activeAt", "desc"), JsonObject.of("user", "desc")))
            .put("docvalue_fields", JsonArray.of("cell", "maxKm"))
            .put("stored_fields", "_none_")
            .put("track_total_hits", false);
  }

  Future<List<Candidate>> run() {
    return Futures.repeat(() -> client.search(path, request.put("size", pageSize)).map(this::take))
        .map(done -> found.values().stream().limit(count).toList());
  }

  /** Returns whether another page is needed. */
  private boolean take(JsonObject page) {
    if (page.getJsonObject("_shards").getInteger("failed") > 0) {
      throw ElasticClient.unavailable();
    }
    JsonArray hits =
        page.getJsonObject("hits", JsonObject.of()).getJsonArray("hits", JsonArray.of());
    for (int i = 0; i < hits.size() && found.size() < count; i++) {
      JsonObject hit = hits.getJsonObject(i);
      consider(hit.getJsonArray("sort"), hit.getJsonObject("fields"));
      request.put("search_after", hit.getJsonArray("sort"));
    }
    boolean more = hits.size() == pageSize && found.size() < count;
    pageSize = Math.min(MAX_PAGE, 2 * pageSize);
    return more;
  }

  private void consider(JsonArray sort, JsonObject fields) {
    UserId id = UserId.of(UUID.fromString(sort.getString(1)));
    double km = viewer.place().kmTo(new Place(fields.getJsonArray("cell").getLong(0)));
    int theirLimit = fields.getJsonArray("maxKm").getInteger(0);
    if (km <= Math.min(theirLimit, viewer.preferences().maxDistanceKm())
        && !id.equals(viewer.id())
        && wanted.test(id)) {
      found.putIfAbsent(id, new Candidate(id, km, Instant.ofEpochMilli(sort.getLong(0))));
    }
  }

  private JsonObject fitting(LocalDate today) {
    Preferences preferences = viewer.preferences();
    int age = Age.of(viewer.birthDate(), today);
    int now = Age.digits(today);
    return allOf(
        JsonObject.of("terms", JsonObject.of("gender", new JsonArray(preferences.genders()))),
        JsonObject.of("term", JsonObject.of("genders", viewer.gender())),
        between(
            "born", now - (preferences.maxAge() + 1) * YEAR + 1, now - preferences.minAge() * YEAR),
        between("minAge", 0, age),
        between("maxAge", age, Short.MAX_VALUE));
  }

  // A cell's descendants are one range of ids, and no range crosses the sign bit.
  private static JsonObject within(List<S2CellId> cells) {
    return anyOf(
        cells.stream()
            .map(cell -> between("cell", cell.rangeMin().id(), cell.rangeMax().id()))
            .toList());
  }

  private JsonObject withinReach() {
    int ownLimit = viewer.preferences().maxDistanceKm();
    List<JsonObject> groups = new ArrayList<>();
    int least = 0;
    for (int km : REACH_KM) {
      if (km < ownLimit) {
        groups.add(allOf(between("maxKm", least, km), nearerThan(km)));
        least = km + 1;
      }
    }
    groups.add(allOf(between("maxKm", least, Short.MAX_VALUE), nearerThan(ownLimit)));
    return anyOf(groups);
  }

  private JsonObject nearerThan(int km) {
    return JsonObject.of(
        "geo_distance",
        JsonObject.of(
            "distance", 1000 * km + SLACK_METRES, "centre", Documents.centreOf(viewer.place())));
  }

  private static JsonObject between(String field, long least, long most) {
    return JsonObject.of("range", JsonObject.of(field, JsonObject.of("gte", least, "lte", most)));
  }

  private static JsonObject allOf(JsonObject... clauses) {
    return JsonObject.of("bool", JsonObject.of("filter", new JsonArray(List.of(clauses))));
  }

  private static JsonObject anyOf(List<JsonObject> clauses) {
    return JsonObject.of("bool", JsonObject.of("should", new JsonArray(clauses)));
  }
}
