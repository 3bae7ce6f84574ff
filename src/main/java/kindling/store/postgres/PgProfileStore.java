package kindling.store.postgres;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.sqlclient.Cursor;
import io.vertx.sqlclient.SqlConnection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import kindling.core.Futures;
import kindling.core.UserId;
import kindling.profile.Profile;
import kindling.profile.ProfileStore;

/** Profiles, and their changes in the outbox. */
public final class PgProfileStore implements ProfileStore {
  private static final int CHUNK = 2000;

  private static final String FIND =
      """
      SELECT wanted.n, p.*
      FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (id, n),
        LATERAL (SELECT * FROM profiles WHERE id = wanted.id LIMIT 1) p
      """;

  private static final String SAVE =
      """
      WITH saved AS (
        INSERT INTO profiles AS old
        SELECT * FROM unnest($1::uuid[], $2::bigint[], $3::timestamptz[], $4::bigint[], $5::date[],
          $6::int[], $7::int[], $8::int[], $9::bool[], $10::text[], $11::jsonb[], $12::text[],
          $13::text[], $14::jsonb[])
        ON CONFLICT (id) DO UPDATE
        SET (version, active_at, cell, birth_date, min_age, max_age, max_distance_km, paused,
             gender, wanted_genders, name, bio, photos)
          = (excluded.version, excluded.active_at, excluded.cell, excluded.birth_date,
             excluded.min_age, excluded.max_age, excluded.max_distance_km, excluded.paused,
             excluded.gender, excluded.wanted_genders, excluded.name, excluded.bio, excluded.photos)
        WHERE old.version = excluded.version - 1
        RETURNING id
      )
      INSERT INTO outbox (topic, subject) SELECT 'profile', id FROM saved
      RETURNING array_position($1, subject)
      """;

  // Claims rows rather than following the id, which would skip a change that commits late.
  private static final String CLAIM_CHANGES =
      """
      DELETE FROM outbox
      WHERE topic = 'profile' AND id = ANY (ARRAY(
        SELECT id FROM outbox WHERE topic = 'profile' ORDER BY id LIMIT %d FOR UPDATE SKIP LOCKED))
      RETURNING subject
      """
          .formatted(CHUNK);

  private final Database database;
  private final Batcher<UserId, Optional<Profile>> finds;
  private final Batcher<Profile, Optional<Boolean>> saves;

  public PgProfileStore(Database database) {
    this.database = database;
    this.finds =
        database.batched(
            FIND, null, List.of(Column.user(id -> id)), (id, row) -> ProfileRows.read(row));
    this.saves =
        database.batched(
            SAVE, Comparator.comparing(Profile::id), ProfileRows.COLUMNS, (profile, row) -> true);
  }

  @Override
  public Future<Profile> find(UserId id) {
    return finds.submit(id).map(found -> found.orElseGet(() -> Profile.blank(id)));
  }

  @Override
  public Future<Boolean> save(Profile profile) {
    return saves.submit(profile).map(Optional::isPresent);
  }

  @Override
  public Future<Void> drainChanges(Function<List<Profile>, Future<Void>> consumer) {
    return Futures.repeat(
        () -> database.transaction(connection -> drainChunk(connection, consumer)));
  }

  @Override
  public Future<Void> scan(Function<List<Profile>, Future<Void>> consumer) {
    return database.transaction(
        connection ->
            connection
                .query("SET LOCAL statement_timeout = 0; SET LOCAL enable_seqscan = on")
                .execute()
                .compose(set -> connection.prepare("SELECT * FROM profiles ORDER BY active_at, id"))
                .map(statement -> statement.cursor())
                .compose(cursor -> Futures.repeat(() -> scanChunk(cursor, consumer))));
  }

  private Future<Boolean> drainChunk(
      SqlConnection connection, Function<List<Profile>, Future<Void>> consumer) {
    return connection
        .preparedQuery(CLAIM_CHANGES)
        .execute()
        .map(rows -> Sql.list(rows, row -> Sql.user(row, "subject")))
        .compose(
            changed ->
                changed.isEmpty()
                    ? succeededFuture(false)
                    : Futures.all(Set.copyOf(changed), this::find)
                        .compose(consumer)
                        .map(changed.size() == CHUNK));
  }

  private static Future<Boolean> scanChunk(
      Cursor cursor, Function<List<Profile>, Future<Void>> consumer) {
    return cursor
        .read(CHUNK)
        .compose(rows -> consumer.apply(Sql.list(rows, ProfileRows::read)))
        .map(consumed -> cursor.hasMore());
  }
}
