package kindling.store.postgres;

import com.google.common.hash.HashCode;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import kindling.account.Session;
import kindling.account.SessionStore;
import kindling.core.UserId;

/** Sessions. */
public final class PgSessionStore implements SessionStore {
  private static final String FIND =
      """
      SELECT wanted.n, s.*
      FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (id, n),
        LATERAL (SELECT * FROM sessions WHERE id = wanted.id LIMIT 1) s
      """;

  private final Database database;
  private final Batcher<UUID, Optional<Session>> finds;

  public PgSessionStore(Database database) {
    this.database = database;
    this.finds =
        database.batched(
            FIND, null, List.of(Column.of(UUID[]::new, id -> id)), PgSessionStore::read);
  }

  @Override
  public Future<Void> create(Session session) {
    return write("INSERT INTO sessions VALUES ($1, $2, $3, $4, $5, $6)", session).mapEmpty();
  }

  @Override
  public Future<Optional<Session>> find(UUID id) {
    return finds.submit(id);
  }

  @Override
  public Future<Boolean> exists(UUID id) {
    return find(id).map(Optional::isPresent);
  }

  @Override
  public Future<Boolean> advance(Session next) {
    return write(
            """
            UPDATE sessions SET generation = $3, token_hash = $4, refreshed_at = $5, expires_at = $6
            WHERE id = $1 AND user_id = $2 AND generation = $3 - 1
            """,
            next)
        .map(updated -> updated.rowCount() == 1);
  }

  @Override
  public Future<Void> end(UUID id) {
    return database.query("DELETE FROM sessions WHERE id = $1", id).mapEmpty();
  }

  @Override
  public Future<List<UUID>> endAll(UserId user) {
    return database
        .query("DELETE FROM sessions WHERE user_id = $1 RETURNING id", user.uuid())
        .map(rows -> Sql.list(rows, row -> row.getUUID("id")));
  }

  private Future<RowSet<Row>> write(String sql, Session session) {
    return database.query(
        sql,
        session.id(),
        session.user().uuid(),
        session.generation(),
        Sql.bytes(session.tokenHash()),
        Sql.time(session.refreshedAt()),
        Sql.time(session.expiresAt()));
  }

  private static Session read(UUID id, Row row) {
    return new Session(
        id,
        Sql.user(row, "user_id"),
        row.getInteger("generation"),
        HashCode.fromBytes(row.getBuffer("token_hash").getBytes()),
        Sql.instant(row, "refreshed_at"),
        Sql.instant(row, "expires_at"));
  }
}
