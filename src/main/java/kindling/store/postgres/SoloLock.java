package kindling.store.postgres;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.Tuple;
import java.util.UUID;
import java.util.function.Supplier;
import kindling.core.StartupException;

/**
 * Solo's caches are exact only while it is the one process on its database. The advisory lock says
 * so for as long as a connection lives; the owner column shows whether anyone came in between two.
 */
public final class SoloLock {
  private static final long KEY = 0x4b696e646c696e67L; // "Kindling"

  private final UUID self = UUID.randomUUID();
  private final Runnable onUsurped;
  private boolean heldBefore;

  /** {@code onUsurped} runs when another process has used the database while the lock was lost. */
  public SoloLock(Runnable onUsurped) {
    this.onUsurped = onUsurped;
  }

  /** Takes the lock for the life of the connection, first running {@code prepare} if it is new. */
  public Future<Void> acquire(SqlConnection connection, Supplier<Future<Void>> prepare) {
    Future<Void> locked = lock(connection);
    return heldBefore
        ? locked.transform(attempt -> confirmOwner(connection).compose(ours -> locked))
        : locked.compose(held -> prepare.get()).compose(prepared -> claim(connection));
  }

  // A short wait covers the moment that PostgreSQL needs to notice a killed predecessor.
  private static Future<Void> lock(SqlConnection connection) {
    return connection
        .query("SET lock_timeout = '2s'; SELECT pg_advisory_lock(" + KEY + "); RESET lock_timeout")
        .execute()
        .<Void>mapEmpty()
        .recover(
            failure ->
                failedFuture(
                    failure instanceof PgException error && error.getSqlState().equals("55P03")
                        ? new StartupException("another Kindling process is using this database")
                        : failure));
  }

  private Future<Void> claim(SqlConnection connection) {
    return connection
        .preparedQuery("UPDATE installation SET owner = $1")
        .execute(Tuple.of(self))
        .onSuccess(claimed -> heldBefore = true)
        .mapEmpty();
  }

  private Future<Void> confirmOwner(SqlConnection connection) {
    return connection
        .preparedQuery("SELECT FROM installation WHERE owner = $1")
        .execute(Tuple.of(self))
        .compose(
            ours -> {
              if (ours.size() == 1) {
                return succeededFuture();
              }
              onUsurped.run();
              return failedFuture("another process has taken over the database");
            });
  }
}
