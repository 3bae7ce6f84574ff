package kindling.store.cassandra;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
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
import java.util.function.Supplier;
import kindling.core.Circuit;
import kindling.core.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Runs prepared statements at {@code LOCAL_QUORUM}, with a deadline. A failure is a {@link Refusal}
 * when Cassandra is busy or out of reach, and otherwise a bug.
 */
public final class Keyspace {
  private static final int MAX_PAUSE_MILLIS = 50;
  private static final int RECONNECTS = 4;
  private static final int RECONNECT_PAUSE_MILLIS = 250;

  private enum Kind {
    PLAIN,
    SERIAL_READ,
    CONDITIONAL
  }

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
  private final Throttle throttle;
  // Bounded by the statements in this package.
  private final Map<String, PreparedStatement> prepared = new ConcurrentHashMap<>();

  private Keyspace(Vertx vertx, CassandraClient client, Ring ring, Runnable onRecovery) {
    this.vertx = vertx;
    this.client = client;
    this.patience = ring.timeout().multipliedBy(2);
    this.throttle = new Throttle(vertx, patience);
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
    return persist(() -> run(Kind.PLAIN, cql, values), RECONNECTS);
  }

  /** A read that first finishes any conditional write left half done on the partition. */
  Future<List<Row>> querySerially(String cql, @Nullable Object... values) {
    return persist(() -> run(Kind.SERIAL_READ, cql, values), RECONNECTS);
  }

  /**
   * A conditional write. Unless it is known to be applied, it sends {@link #settle} round again.
   */
  Future<Void> writeIf(String cql, @Nullable Object... values) {
    return run(Kind.CONDITIONAL, cql, values)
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

  // Connections can drop under load and be back in a moment. In a real outage the circuit opens.
  private Future<List<Row>> persist(Supplier<Future<List<Row>>> statement, int retries) {
    return statement
        .get()
        .recover(
            failure ->
                failure instanceof AllNodesFailedException && retries > 0
                    ? vertx
                        .timer(RECONNECT_PAUSE_MILLIS)
                        .compose(paused -> persist(statement, retries - 1))
                    : failedFuture(translate(failure)));
  }

  // A conditional write is urgent: the longer it follows its read, the likelier it is to lose.
  private Future<List<Row>> run(Kind kind, String cql, @Nullable Object[] values) {
    return throttle.run(
        kind == Kind.CONDITIONAL,
        () ->
            circuit.guard(
                () -> prepare(cql).compose(statement -> execute(kind, statement.bind(values)))));
  }

  private Future<List<Row>> execute(Kind kind, BoundStatement statement) {
    return client.executeWithFullFetch(
        statement
            .setIdempotent(kind != Kind.CONDITIONAL)
            .setConsistencyLevel(
                kind == Kind.SERIAL_READ
                    ? ConsistencyLevel.LOCAL_SERIAL
                    : ConsistencyLevel.LOCAL_QUORUM));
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
    return isOutage(failure) ? circuit.unknownOutcome(failure) : failure;
  }

  private static boolean isOutage(Throwable failure) {
    boolean ours =
        failure instanceof Refusal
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
