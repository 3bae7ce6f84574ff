package kindling.tools.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.SqlConnection;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import kindling.core.Futures;
import kindling.core.UserId;
import kindling.core.Uuids;
import kindling.profile.Place;
import kindling.profile.Preferences;
import kindling.profile.Profile;
import kindling.profile.ProfileStore;
import kindling.store.postgres.Database;
import kindling.store.postgres.PgProfileStore;
import kindling.store.postgres.Schema;

/**
 * One dense city. A fifth of its people are active, and have swiped before; the rest only get
 * swiped on. Everything follows from a person's number, so every run has the same data.
 */
record Dataset(int profiles) {
  static final int HISTORY = 50;

  private static final List<String> GENDERS = List.of("woman", "man");
  private static final int CHUNK = 10_000;

  int active() {
    return profiles / 5;
  }

  /** The same id as PostgreSQL's {@code md5(number::text)::uuid}. */
  @SuppressWarnings("deprecation") // MD5 only scatters numbers here.
  static UUID idOf(int number) {
    return Uuids.read(ByteBuffer.wrap(Hashing.md5().hashString("" + number, UTF_8).asBytes()));
  }

  /** The {@code nth} inactive person whom an active one swipes on. The first few are history. */
  int targetOf(int swiper, int nth) {
    return active() + (int) ((swiper * 7919L + nth) % (profiles - active()));
  }

  /** Fills an empty database, straight through the product's own tables. */
  void load(Vertx vertx, PgConnectOptions options, SqlConnection connection) {
    Schema.prepare(connection, Schema.Kind.SOLO).await();
    Database database = new Database(vertx, options, 2);
    ProfileStore store = new PgProfileStore(database);
    Instant now = Instant.now();
    for (List<Integer> chunk :
        Lists.partition(IntStream.range(0, profiles).boxed().toList(), CHUNK)) {
      Futures.all(chunk, number -> store.save(profileOf(number, now))).await();
    }
    database.close().await();
    connection
        .query(
            """
            TRUNCATE outbox;
            INSERT INTO accounts (id, created_at) SELECT id, now() FROM profiles;
            INSERT INTO swipes
            SELECT md5(swiper::text)::uuid, md5((%1$d + (swiper * 7919::bigint + nth) %% %2$d)::text)::uuid,
                   now() - interval '2 days', now() + interval '58 days', nth %% 10 < 3
            FROM generate_series(0, %1$d - 1) swiper, generate_series(0, %3$d - 1) nth
            """
                .formatted(active(), profiles - active(), HISTORY))
        .execute()
        .await();
  }

  static Profile profileOf(int number, Instant now) {
    SplittableRandom random = new SplittableRandom(number);
    int age = 18 + random.nextInt(35);
    return new Profile(
        UserId.of(idOf(number)),
        1,
        "Person " + number,
        LocalDate.ofInstant(now, ZoneOffset.UTC).minusYears(age).minusDays(random.nextInt(360)),
        GENDERS.get(number % 2),
        "A line or two about work, weekends and what would make a good first date.",
        false,
        Place.around(51.5 + random.nextGaussian() * 0.08, -0.1 + random.nextGaussian() * 0.13),
        new Preferences(List.of(GENDERS.get(1 - number % 2)), Math.max(18, age - 6), age + 6, 25),
        List.of(),
        now.minusSeconds(random.nextInt(30 * 86_400)));
  }
}
