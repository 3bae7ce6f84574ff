package kindling.store.postgres;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.Row;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import kindling.profile.Photo;
import kindling.profile.Place;
import kindling.profile.Preferences;
import kindling.profile.Profile;

/** A profile as a row of {@code profiles}, and back. */
final class ProfileRows {
  /** In the table's order. */
  static final List<Column<Profile>> COLUMNS =
      List.of(
          Column.user(Profile::id),
          Column.of(Long[]::new, Profile::version),
          Column.time(Profile::activeAt),
          Column.of(Long[]::new, p -> p.place() == null ? null : p.place().cell()),
          Column.of(LocalDate[]::new, Profile::birthDate),
          Column.of(Integer[]::new, p -> p.preferences().minAge()),
          Column.of(Integer[]::new, p -> p.preferences().maxAge()),
          Column.of(Integer[]::new, p -> p.preferences().maxDistanceKm()),
          Column.of(Boolean[]::new, Profile::paused),
          Column.of(String[]::new, Profile::gender),
          Column.of(JsonArray[]::new, p -> new JsonArray(p.preferences().genders())),
          Column.of(String[]::new, Profile::name),
          Column.of(String[]::new, Profile::bio),
          Column.of(JsonArray[]::new, p -> photosToJson(p.photos())));

  private ProfileRows() {}

  static Profile read(Row row) {
    Long cell = row.getLong("cell");
    String gender = row.getString("gender");
    // Interned, since a cache holds the same few genders many thousand times.
    List<String> wanted =
        row.getJsonArray("wanted_genders").stream().map(g -> ((String) g).intern()).toList();
    return new Profile(
        Sql.user(row, "id"),
        row.getLong("version"),
        row.getString("name"),
        row.getLocalDate("birth_date"),
        gender == null ? null : gender.intern(),
        row.getString("bio"),
        row.getBoolean("paused"),
        cell == null ? null : new Place(cell),
        new Preferences(
            wanted,
            row.getInteger("min_age"),
            row.getInteger("max_age"),
            row.getInteger("max_distance_km")),
        row.getJsonArray("photos").stream()
            .map(photo -> photoFromJson((JsonObject) photo))
            .toList(),
        Sql.instant(row, "active_at"));
  }

  private static JsonArray photosToJson(List<Photo> photos) {
    JsonArray json = new JsonArray();
    for (Photo photo : photos) {
      json.add(
          JsonObject.of(
              "id", photo.id().toString(), "width", photo.width(), "height", photo.height()));
    }
    return json;
  }

  private static Photo photoFromJson(JsonObject json) {
    return new Photo(
        UUID.fromString(json.getString("id")), json.getInteger("width"), json.getInteger("height"));
  }
}
