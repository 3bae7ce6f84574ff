package kindling.store.elastic;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import kindling.deck.GeoIndex;

/**
 * The one document that a person always has, found by their id alone: their latest version, and
 * every geoshard in which they may be listed. For a hidden person it ends up as just the version.
 *
 * @param former geoshards whose listing has yet to be deleted
 */
record Marker(long version, Optional<String> geoshard, List<String> former) {
  static final Marker ABSENT = new Marker(-1, Optional.empty(), List.of());

  static Marker read(JsonObject source) {
    return new Marker(
        source.getLong("version"),
        Optional.ofNullable(source.getString("geoshard")),
        source.getJsonArray("former", JsonArray.of()).stream().map(String::valueOf).toList());
  }

  JsonObject toJson() {
    JsonObject source = JsonObject.of("version", version);
    geoshard.ifPresent(current -> source.put("geoshard", current));
    return former.isEmpty() ? source : source.put("former", new JsonArray(former));
  }

  /** Empty for an outdated entry. A repeat is let through, to finish what its first try left. */
  Optional<Marker> after(GeoIndex.Entry entry) {
    Optional<String> next = entry.listing().map(listing -> Geoshards.of(listing.place()));
    if (entry.version() < version || (entry.version() == version && !next.equals(geoshard))) {
      return Optional.empty();
    }
    List<String> left =
        Stream.concat(former.stream(), geoshard.stream())
            .filter(old -> !next.equals(Optional.of(old)))
            .toList();
    return Optional.of(new Marker(entry.version(), next, left));
  }

  Marker settled() {
    return new Marker(version, geoshard, List.of());
  }
}
