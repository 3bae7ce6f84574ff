package kindling.tools.bench.baseline;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import kindling.core.Futures;
import kindling.core.Rate;
import kindling.core.RateLimiter;
import kindling.core.UserId;
import kindling.match.Couple;
import kindling.store.local.LocalRateLimiter;

/** Write, then check: one statement for a pass and two for a like. The cap is counted in memory. */
final class BaselineSwipes {
  private static final String WRITE =
      """
      INSERT INTO swipes AS old VALUES ($1, $2, now(), now() + $4 * interval '1 day', $3)
      ON CONFLICT (swiper, target) DO UPDATE
      SET (swiped_at, expires_at, liked) = (excluded.swiped_at, excluded.expires_at, excluded.liked)
      WHERE old.expires_at <= now()
      """;
  private static final String REVERSE =
      "SELECT liked FROM swipes WHERE swiper = $2 AND target = $1 AND expires_at > now()";
  private static final String MATCH =
      """
      WITH made AS (INSERT INTO pairs (id, low, high, matched_at) VALUES ($1, $2, $3, now()) ON CONFLICT DO NOTHING)
      SELECT id, name, bio FROM profiles WHERE id IN ($2, $3)
      """;
  private static final Rate LIKE_CAP = new Rate("likes", Duration.ofNanos(1000), 1_000_000);

  private final Pool pool;
  private final BaselineChat sockets;
  private final RateLimiter cap = new LocalRateLimiter();

  BaselineSwipes(Pool pool, BaselineChat sockets) {
    this.pool = pool;
    this.sockets = sockets;
  }

  Future<JsonObject> one(UUID swiper, String targetId, JsonObject body) {
    UUID target = UUID.fromString(targetId);
    if (body.getString("decision").equals("pass")) {
      return write(swiper, target, false).map(written -> noMatch());
    }
    return cap.require(LIKE_CAP, swiper, Instant.now())
        .compose(allowed -> write(swiper, target, true))
        .compose(written -> pool.preparedQuery(REVERSE).execute(Tuple.of(swiper, target)))
        .compose(
            rows ->
                rows.stream().anyMatch(row -> row.getBoolean(0))
                    ? match(swiper, target)
                    : succeededFuture(noMatch()));
  }

  Future<JsonObject> many(UUID swiper, JsonObject body) {
    List<JsonObject> swipes =
        body.getJsonArray("swipes").stream().map(JsonObject.class::cast).toList();
    return Futures.all(
            swipes,
            swipe ->
                one(swiper, swipe.getString("userId"), swipe)
                    .map(
                        result ->
                            result.put("userId", swipe.getString("userId")).put("status", 200)))
        .map(results -> JsonObject.of("results", results));
  }

  private Future<?> write(UUID swiper, UUID target, boolean like) {
    return pool.preparedQuery(WRITE).execute(Tuple.of(swiper, target, like, like ? 90 : 60));
  }

  private Future<JsonObject> match(UUID swiper, UUID target) {
    Couple couple = Couple.of(UserId.of(swiper), UserId.of(target));
    return pool.preparedQuery(MATCH)
        .execute(Tuple.of(couple.id().uuid(), couple.low().uuid(), couple.high().uuid()))
        .map(
            people -> {
              JsonObject answer = new JsonObject();
              for (Row person : people) {
                JsonObject match =
                    JsonObject.of(
                        "id",
                        couple.id().toString(),
                        "user",
                        JsonObject.of(
                            "name", person.getString("name"), "bio", person.getString("bio")));
                boolean forSwiper = person.getUUID("id").equals(target);
                sockets.push(
                    forSwiper ? swiper : target,
                    JsonObject.of("type", "match", "match", match).encode());
                if (forSwiper) {
                  answer.put("match", match);
                }
              }
              return answer;
            });
  }

  private static JsonObject noMatch() {
    return new JsonObject().putNull("match");
  }
}
