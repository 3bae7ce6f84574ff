package kindling.store.elastic;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import kindling.profile.Age;
import kindling.profile.Listing;
import kindling.profile.Place;
import kindling.profile.Preferences;

/** The shape of an index, and of a listing in it. */
final class Documents {
  // Listings are kept in the order that searches want, so a search of a dense city stops early.
  // gc_deletes is how long a deleted listing's version keeps out a slower writer's older one.
  private static final String DEFINITION =
      """
      {
        "settings": {
          "number_of_shards": %d,
          "auto_expand_replicas": "0-%d",
          "refresh_interval": "500ms",
          "gc_deletes": "1h",
          "sort.field": ["activeAt", "user"],
          "sort.order": ["desc", "desc"]
        },
        "mappings": {
          "dynamic": false,
          "properties": {
            "user": {"type": "keyword", "index": false},
            "activeAt": {"type": "long"},
            "cell": {"type": "long"},
            "centre": {"type": "geo_point"},
            "born": {"type": "integer"},
            "gender": {"type": "keyword"},
            "genders": {"type": "keyword"},
            "minAge": {"type": "short"},
            "maxAge": {"type": "short"},
            "maxKm": {"type": "short"}
          }
        }
      }
      """;

  private Documents() {}

  static JsonObject definition(IndexLayout layout) {
    return new JsonObject(DEFINITION.formatted(layout.shards(), layout.replicas()));
  }

  static JsonObject of(Listing listing) {
    Preferences preferences = listing.preferences();
    return new JsonObject()
        .put("user", listing.id().toString())
        .put("activeAt", listing.activeAt().toEpochMilli())
        .put("cell", listing.place().cell())
        .put("centre", centreOf(listing.place()))
        .put("born", Age.digits(listing.birthDate()))
        .put("gender", listing.gender())
        .put("genders", new JsonArray(preferences.genders()))
        .put("minAge", preferences.minAge())
        .put("maxAge", preferences.maxAge())
        .put("maxKm", preferences.maxDistanceKm());
  }

  static JsonObject centreOf(Place place) {
    Place.Coordinates centre = place.centre();
    return JsonObject.of("lat", centre.lat(), "lon", centre.lon());
  }
}
