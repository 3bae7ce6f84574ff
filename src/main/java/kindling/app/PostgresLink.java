package kindling.app;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.SqlConnection;
import java.time.Duration;
import java.util.function.Function;
import kindling.store.postgres.Database;
import kindling.store.postgres.DatabaseWatch;
import kindling.store.postgres.Expiry;

/** A connection pool to PostgreSQL, as both modes and the commands open it. */
record PostgresLink(Vertx vertx, Lifecycle lifecycle, PgConnectOptions server, Database database) {
  static PostgresLink to(PgConnectOptions server, int poolSize, Vertx vertx, Lifecycle lifecycle) {
    Database database = new Database(vertx, server, poolSize);
    lifecycle.onStop(database::close);
    return new PostgresLink(vertx, lifecycle, server, database);
  }

  /** Returns once the first {@code onConnect} has succeeded. See {@link DatabaseWatch}. */
  void watch(Function<SqlConnection, Future<Void>> onConnect, Runnable onRecovery) {
    DatabaseWatch watch = new DatabaseWatch(vertx, database, server, onConnect, onRecovery);
    Lifecycle.await("database.url: cannot use the database", lifecycle.own(watch).start());
  }

  void deleteExpiredRows(Platform platform) {
    platform.repeat(
        "Deleting expired rows",
        Duration.ofHours(6),
        new Expiry(database, platform.clock())::sweep);
  }
}
