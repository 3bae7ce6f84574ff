package kindling.store.postgres;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import io.vertx.sqlclient.SqlConnection;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import kindling.core.Chore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one connection of its own to tell whether the database answers, and to hold whatever must
 * be held on a session.
 */
public final class DatabaseWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DatabaseWatch.class);
  private static final Duration PULSE = Duration.ofMillis(500);
  // Waiting for calm keeps an overloaded database from being hit by a resync twice a second.
  private static final int CALM_PULSES = 4;

  private final Vertx vertx;
  private final Database database;
  private final PgConnectOptions server;
  private final Function<SqlConnection, Future<Void>> onConnect;
  private final Runnable onRecovery;
  private volatile @Nullable SqlConnection connection;
  private @Nullable Chore chore;
  private int pulsesToRecovery;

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
    this.database = database;
    // Frees the session of a process that vanished, but only after that process would have noticed.
    this.server = new PgConnectOptions(server).addProperty("idle_session_timeout", "30s");
    this.onConnect = onConnect;
    this.onRecovery = onRecovery;
  }

  /** Fails, without retrying, if the first connection does. */
  public Future<Void> start() {
    return connect()
        .onSuccess(first -> chore = Chore.start(vertx, "Watching PostgreSQL", PULSE, this::pulse));
  }

  @Override
  public void close() {
    if (chore != null) {
      chore.close();
      chore = null;
    }
    database.setReachable(false);
    disconnect();
  }

  private Future<?> pulse() {
    SqlConnection current = connection;
    Future<?> answer = current == null ? connect() : current.query("SELECT 1").execute();
    return answer
        .timeout(Database.TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .onComplete(answered -> up(), this::down)
        .otherwiseEmpty();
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

  private void up() {
    if (connection != null && !database.isReachable()) {
      LOG.info("PostgreSQL is back");
      database.setReachable(true);
    }
    if (database.takeTrouble()) {
      pulsesToRecovery = CALM_PULSES;
    } else if (pulsesToRecovery > 0 && --pulsesToRecovery == 0) {
      onRecovery.run();
    }
  }

  private void down(Throwable cause) {
    if (database.isReachable()) {
      LOG.warn("PostgreSQL is out of reach: {}", Database.describe(cause));
      database.setReachable(false);
    }
    pulsesToRecovery = CALM_PULSES;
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
