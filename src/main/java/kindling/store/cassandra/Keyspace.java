package kindling.store.cassandra;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.RequestThrottlingException;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.datastax.oss.driver.api.core.servererrors.SyntaxError;
import com.datastax.oss.driver.api.core.type.codec.CodecNotFoundException;
import io.vertx.cassandra.CassandraClient;
import io.vertx.cassandra.CassandraClientOptions;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import kindling.core.Circuit;
import kindling.core.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Runs prepared statements at {@code LOCAL_QUORUM}, with a deadline. A failure is a {@link Refusal}
 * when Cassandra is busy or out of reach, and otherwise a bug.
 */
public final class Keyspace {
  private static final int MAX_PAUSE_MILLIS = 50;

  /** A conditional write that was turned down or, if it has a cause, may have been applied. */
  private static final class Unsettled extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unsettled(@Nullable Throwable cause) {
      super(cause == null ? "too much contention" : cause.toString(), cause, false, false);
    }
  }

  /** Reads, decides, and makes its write through {@link #writeIf}. */
  interface Attempt<T> {
    /** {@code unsure} says that the write of an earlier run may have been applied. */
    Future<T> run(boolean unsure);
  }

  private final Vertx vertx;
  private final CassandraClient client;
  private final Duration patience;
  private final Circuit circuit;
  // Bounded by the statements in this package.
  private final Map<String, PreparedStatement> prepared = new ConcurrentHashMap<>();

  private Keyspace(Vertx vertx, CassandraClient client, Ring ring, Runnable onRecovery) {
    this.vertx = vertx;
    this.client = client;
    this.patience = ring.timeout().multipliedBy(2);
    this.circuit = new Circuit("Cassandra", "the database", onRecovery);
  }

  /**
   * Connects and migrates. Fails, without retrying, if either does.
   *
   * @param onRecovery runs once things are calm after a call with an unknown outcome
   */
  public static Future<Keyspace> open(Vertx vertx, Ring ring, Runnable onRecovery) {
    return vertx
        .executeBlocking(() -> migrated(vertx, ring), false)
        .map(session -> CassandraClient.create(vertx, new CassandraClientOptions(reusing(session))))
        .map(client -> new Keyspace(vertx, client, ring, onRecovery))
        .compose(keyspace -> keyspace.probe().map(keyspace))
        .andThen(
            (keyspace, failure) -> {
              if (failure == null) {
                keyspace.circuit.watch(vertx, keyspace::probe);
              }
            });
  }

  public boolean isReachable() {
    return circuit.isReachable();
  }

  public Future<Void> close() {
    circuit.close();
    return client.close();
  }

  /** For reads and plain writes, which the driver may repeat on another node. */
  Future<List<Row>> query(String cql, @Nullable Object... values) {
    return run(cql, values, statement -> statement.setIdempotent(true))
        .recover(failure -> failedFuture(translate(failure)));
  }

  /** A read that first finishes any conditional write left half done on the partition. */
  Future<List<Row>> querySerially(String cql, @Nullable Object... values) {
    return run(
            cql,
            values,
            statement ->
                statement.setIdempotent(true).setConsistencyLevel(ConsistencyLevel.LOCAL_SERIAL))
        .recover(failure -> failedFuture(translate(failure)));
  }

  /**
   * A conditional write. Unless it is known to be applied, it sends {@link #settle} round again.
   */
  Future<Void> writeIf(String cql, @Nullable Object... values) {
    return run(cql, values, statement -> statement.setIdempotent(false))
        .compose(
            rows ->
                rows.get(0).getBoolean("[applied]")
                    ? succeededFuture()
                    : failedFuture(new Unsettled(null)),
            failure ->
                failedFuture(isOutage(failure) ? new Unsettled(failure) : translate(failure)));
  }

  /**
   * Repeats an attempt until it ends without an unsettled write. A timeout is treated as a lost
   * race: Paxos decides the earlier proposal before it takes the next, so the next attempt either
   * reads its effect or is turned down by it.
   */
  <T> Future<T> settle(Attempt<T> attempt) {
    return settle(attempt, false, System.nanoTime() + patience.toNanos());
  }

  private <T> Future<T> settle(Attempt<T> attempt, boolean unsure, long deadline) {
    return attempt
        .run(unsure)
        .recover(
            failure -> {
              if (failure instanceof Unsettled && System.nanoTime() - deadline < 0) {
                return vertx
                    .timer(ThreadLocalRandom.current().nextInt(1, MAX_PAUSE_MILLIS))
                    .compose(
                        paused -> settle(attempt, unsure || failure.getCause() != null, deadline));
              }
              return failedFuture(
                  failure instanceof Unsettled || (unsure && failure instanceof Refusal)
                      ? circuit.unknownOutcome(failure)
                      : failure);
            });
  }

  private Future<List<Row>> run(
      String cql, @Nullable Object[] values, Function<BoundStatement, BoundStatement> options) {
    return circuit.guard(
        () ->
            prepare(cql)
                .compose(
                    statement ->
                        client.executeWithFullFetch(options.apply(statement.bind(values)))));
  }

  private Future<PreparedStatement> prepare(String cql) {
    PreparedStatement known = prepared.get(cql);
    return known != null
        ? succeededFuture(known)
        : client.prepare(cql).onSuccess(statement -> prepared.put(cql, statement));
  }

  // A random partition, so that in a large ring one lost range does not count as the loss of all.
  private Future<?> probe() {
    return client.execute(
        SimpleStatement.newInstance(
                "SELECT version FROM migrations WHERE version = ?",
                ThreadLocalRandom.current().nextInt())
            .setIdempotent(true));
  }

  private Throwable translate(Throwable failure) {
    if (failure instanceof RequestThrottlingException) {
      return Refusal.overloaded();
    }
    return isOutage(failure) ? circuit.unknownOutcome(failure) : failure;
  }

  private static boolean isOutage(Throwable failure) {
    boolean ours =
        failure instanceof Refusal
            || failure instanceof RequestThrottlingException
            || failure instanceof InvalidQueryException
            || failure instanceof SyntaxError
            || failure instanceof CodecNotFoundException
            || failure instanceof IllegalArgumentException;
    return !ours;
  }

  private static CqlSession migrated(Vertx vertx, Ring ring) throws Exception {
    CqlSession session = ring.session(vertx).build();
    try {
      new Schema(session, ring).prepare();
      return session;
    } catch (Exception e) {
      session.close();
      throw e;
    }
  }

  // Vert.x takes only a builder, and keeps the session that it builds to itself.
  private static CqlSessionBuilder reusing(CqlSession session) {
    return new CqlSessionBuilder() {
      @Override
      public CqlSession build() {
        return session;
      }
    };
  }
}
