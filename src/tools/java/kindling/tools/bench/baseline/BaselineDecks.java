package kindling.tools.bench.baseline;

import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.Tuple;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import kindling.profile.Age;
import kindling.profile.Place;

/**
 * One query per deck, walking a covering index from the most recently active person down. In a
 * dense city that beats any spatial index, since most of the people it meets are in range.
 */
final class BaselineDecks {
  private static final String TOP =
      """
      SELECT found.id, p.name, p.bio, found.birth_date, found.km FROM listings me, LATERAL (
        SELECT other.id, other.birth_date, other.position <-> me.position AS km FROM listings other
        WHERE other.gender = me.wants AND other.wants = me.gender
          AND other.birth_date <= (current_date - me.min_age * interval '1 year')::date
          AND other.birth_date > (current_date - (me.max_age + 1) * interval '1 year')::date
          AND (SELECT extract(year FROM age(me.birth_date))::int) BETWEEN other.min_age AND other.max_age
          AND other.position <-> me.position <= least(me.max_distance_km, other.max_distance_km)
          AND NOT EXISTS (SELECT FROM swipes WHERE swiper = me.id AND target = other.id AND expires_at > now())
          AND NOT EXISTS (SELECT FROM blocks WHERE blocker = other.id AND blocked = me.id)
        ORDER BY other.active_at DESC LIMIT 20) found
      JOIN profiles p ON p.id = found.id
      WHERE me.id = $1
      """;

  private final Pool pool;

  BaselineDecks(Pool pool) {
    this.pool = pool;
  }

  /** Positions are kilometres on a flat map, which is the cheapest distance there is. */
  static Future<?> addTable(SqlConnection connection) {
    return connection
        .query(
            "CREATE TEMP TABLE cells (cell bigint, x float8, y float8); SELECT DISTINCT cell FROM profiles")
        .execute()
        .map(
            results ->
                results.next().stream().map(row -> flatten(new Place(row.getLong(0)))).toList())
        .compose(
            cells ->
                connection
                    .preparedQuery("INSERT INTO cells VALUES ($1, $2, $3)")
                    .executeBatch(cells))
        .compose(
            inserted ->
                connection
                    .query(
                        """
                        CREATE TABLE listings AS
                        SELECT id, gender, wanted_genders ->> 0 AS wants, active_at, birth_date,
                               min_age, max_age, max_distance_km, point(x, y) AS position
                        FROM profiles JOIN cells USING (cell);
                        ALTER TABLE listings ADD PRIMARY KEY (id);
                        CREATE INDEX ON listings (gender, wants, active_at DESC, birth_date)
                          INCLUDE (id, min_age, max_age, max_distance_km, position)
                        """)
                    .execute());
  }

  Future<JsonObject> top(UUID viewer) {
    LocalDate today = LocalDate.now(ZoneOffset.UTC);
    return pool.preparedQuery(TOP)
        .execute(Tuple.of(viewer))
        .map(
            rows ->
                JsonObject.of(
                    "cards",
                    rows.stream().map(row -> card(row, today)).toList(),
                    "exhausted",
                    rows.size() == 0));
  }

  private static JsonObject card(Row row, LocalDate today) {
    return JsonObject.of(
        "userId", row.getUUID("id").toString(),
        "name", row.getString("name"),
        "age", Age.of(row.getLocalDate("birth_date"), today),
        "bio", row.getString("bio"),
        "distanceKm", Math.max(1, Math.round(row.getDouble("km"))),
        "photos", List.of());
  }

  private static Tuple flatten(Place place) {
    Place.Coordinates centre = place.centre();
    return Tuple.of(
        place.cell(),
        centre.lon() * 111.2 * Math.cos(Math.toRadians(centre.lat())),
        centre.lat() * 111.2);
  }
}
