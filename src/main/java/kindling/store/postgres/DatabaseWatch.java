package kindling.store.postgres;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import io.vertx.sqlclient.SqlConnection;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import kindling.core.Circuit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one connection of its own to tell whether the database answers, and to hold whatever must
 * be held on a session.
 */
public final class DatabaseWatch implements AutoCloseable {
  private final Vertx vertx;
  private final Circuit circuit;
  private final PgConnectOptions server;
  private final Function<SqlConnection, Future<Void>> onConnect;

  private volatile @Nullable SqlConnection connection;

  /**
   * Makes a watch that is not yet connected.
   *
   * @param onConnect must succeed on each new connection before the database counts as reachable
   * @param onRecovery runs once things are calm after an outage or an unknown outcome
   */
  public DatabaseWatch(
      Vertx vertx,
      Database database,
      PgConnectOptions server,
      Function<SqlConnection, Future<Void>> onConnect,
      Runnable onRecovery) {
    this.vertx = vertx;
    this.circuit = database.watchedBy(onRecovery);
    // Frees the session of a process that vanished, but only after that process would have noticed.
    this.server = new PgConnectOptions(server).addProperty("idle_session_timeout", "30s");
    this.onConnect = onConnect;
  }

  /** Fails, without retrying, if the first connection does. */
  public Future<Void> start() {
    return connect().onSuccess(first -> circuit.watch(vertx, this::probe));
  }

  @Override
  public void close() {
    circuit.close();
    disconnect();
  }

  private Future<?> probe() {
    SqlConnection current = connection;
    Future<?> answer = current == null ? connect() : current.query("SELECT 1").execute();
    return answer.timeout(Database.TIMEOUT.toMillis(), TimeUnit.MILLISECONDS).onFailure(this::down);
  }

  private Future<Void> connect() {
    return PgConnection.connect(vertx, server)
        .timeout(Database.TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .compose(
            fresh -> {
              connection = fresh;
              fresh.closeHandler(
                  closed -> {
                    if (fresh.equals(connection)) {
                      down(new IOException("the connection was closed"));
                    }
                  });
              return onConnect.apply(fresh);
            });
  }

  private void down(Throwable cause) {
    circuit.trip(cause);
    disconnect();
  }

  private void disconnect() {
    SqlConnection old = connection;
    connection = null;
    if (old != null) {
      old.close();
    }
  }
}
