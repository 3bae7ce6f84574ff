package kindling.store.postgres;

import static io.vertx.core.Future.failedFuture;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.ConnectionPoolTooBusyException;
import io.vertx.core.net.NetClientOptions;
import io.vertx.pgclient.PgBuilder;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import kindling.core.Circuit;
import kindling.core.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements, with a deadline. A failure is a {@link Refusal} when the database is busy or out
 * of reach, and otherwise a bug.
 */
public final class Database {
  static final Duration TIMEOUT = Duration.ofSeconds(5);

  private static final int BATCH_CONNECTIONS = 12;
  private static final int IDLE_SECONDS = 120;
  private static final int MAX_WAITING_QUERIES = 4096;
  // Connection, read-only, authorization, missing database, resource, operator and system errors.
  private static final Pattern OUTAGE_STATES = Pattern.compile("(08|25|28|3D|53|55|57|58)...");

  // Every statement is a lookup by index, prepared once. Left free, the planner would see a young,
  // small table, choose to scan it, and keep that plan while the table grows.
  private static final Map<String, String> SESSION_SETTINGS =
      Map.of(
          "enable_seqscan", "off",
          "enable_bitmapscan", "off",
          "enable_hashjoin", "off",
          "enable_mergejoin", "off",
          "enable_material", "off",
          "enable_memoize", "off",
          "plan_cache_mode", "force_generic_plan",
          "jit", "off",
          "statement_timeout", TIMEOUT.toSeconds() + "s",
          "application_name", "kindling");

  private final Vertx vertx;
  private final Pool queries;
  // Apart from the queries, so that a flood of reads cannot hold up acknowledgements.
  private final Pool batches;
  private final Circuit circuit = new Circuit("PostgreSQL", "the database", this::recovered);
  private volatile Runnable onRecovery = () -> {};

  public Database(Vertx vertx, PgConnectOptions server, int poolSize) {
    this.vertx = vertx;
    this.queries = pool(server, poolSize);
    this.batches = pool(server, BATCH_CONNECTIONS);
  }

  public boolean isReachable() {
    return circuit.isReachable();
  }

  /** Gives the circuit to whoever will probe it, and has them told of each recovery. */
  Circuit watchedBy(Runnable onRecovery) {
    this.onRecovery = onRecovery;
    return circuit;
  }

  Future<RowSet<Row>> query(String sql, @Nullable Object... parameters) {
    return run(queries, sql, Tuple.wrap(parameters));
  }

  /** Commits if the work succeeds. It has no overall deadline, so it is for background work. */
  <T> Future<T> transaction(Function<SqlConnection, Future<T>> work) {
    return guard(() -> queries.withTransaction(work));
  }

  /**
   * Batches a statement whose parameters are arrays with one element per input.
   *
   * @param rowOrder see {@link Batcher#Batcher}
   * @param reader the statement gives at most one row per input, with the input's number (from one,
   *     as {@code WITH ORDINALITY} counts) in its first column
   */
  <I, O> Batcher<I, Optional<O>> batched(
      String sql,
      @Nullable Comparator<I> rowOrder,
      List<Column<I>> columns,
      BiFunction<I, Row, O> reader) {
    return new Batcher<>(
        vertx,
        rowOrder,
        inputs ->
            run(
                    batches,
                    sql,
                    Tuple.wrap(columns.stream().map(column -> column.of(inputs)).toArray()))
                .map(
                    rows -> {
                      List<Optional<O>> results =
                          new ArrayList<>(Collections.nCopies(inputs.size(), Optional.empty()));
                      for (Row row : rows) {
                        int index = row.getInteger(0) - 1;
                        results.set(index, Optional.of(reader.apply(inputs.get(index), row)));
                      }
                      return results;
                    }));
  }

  public Future<?> close() {
    circuit.close();
    return Future.join(queries.close(), batches.close());
  }

  private Future<RowSet<Row>> run(Pool pool, String sql, Tuple parameters) {
    return guard(() -> withDeadline(pool.preparedQuery(sql).execute(parameters)));
  }

  // A statement that was given up on may still commit, so a recovery must follow its real end too.
  private <T> Future<T> withDeadline(Future<T> statement) {
    return statement
        .timeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .onFailure(
            failure -> {
              if (failure instanceof TimeoutException) {
                statement.onComplete(late -> circuit.unknownOutcome(failure));
              }
            });
  }

  private <T> Future<T> guard(Supplier<Future<T>> action) {
    return circuit.guard(action).recover(failure -> failedFuture(translate(failure)));
  }

  private void recovered() {
    onRecovery.run();
  }

  private Throwable translate(Throwable failure) {
    if (failure instanceof Refusal) {
      return failure;
    }
    if (failure instanceof PgException rejected
        && !OUTAGE_STATES.matcher(rejected.getSqlState()).matches()) {
      return new StatementRejected(rejected);
    }
    if (failure instanceof ConnectionPoolTooBusyException) {
      return Refusal.overloaded();
    }
    return circuit.unknownOutcome(failure);
  }

  private Pool pool(PgConnectOptions server, int size) {
    PgConnectOptions connection =
        new PgConnectOptions(server)
            .setCachePreparedStatements(true)
            .setPreparedStatementCacheSqlLimit(Integer.MAX_VALUE);
    SESSION_SETTINGS.forEach(connection::addProperty);
    return PgBuilder.pool()
        .connectingTo(connection)
        .with(
            new PoolOptions()
                .setMaxSize(size)
                .setIdleTimeout(IDLE_SECONDS)
                .setMaxWaitQueueSize(MAX_WAITING_QUERIES)
                .setConnectionTimeout((int) TIMEOUT.toSeconds()))
        // A connection whose peer has vanished would otherwise keep its place in the pool for good.
        .with(new NetClientOptions().setReadIdleTimeout(2 * IDLE_SECONDS))
        .using(vertx)
        .build();
  }
}
