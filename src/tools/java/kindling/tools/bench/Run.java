package kindling.tools.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.sqlclient.SqlConnection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import kindling.core.Futures;

/** One workload against one server, which starts on a fresh copy of the data. */
final class Run {
  /** Operations a second, and the processor time that each took, in microseconds. */
  record Result(double perSecond, double serverMicros, double databaseMicros) {}

  private record Reading(long operations, long nanos, long serverNanos, long databaseNanos) {}

  private final ProcessHandle server;
  private final ProcessHandle postmaster;
  private final SqlConnection database;
  private final AtomicLong operations = new AtomicLong();
  private volatile boolean running = true;

  Run(ProcessHandle server, ProcessHandle postmaster, SqlConnection database) {
    this.server = server;
    this.postmaster = postmaster;
    this.database = database;
  }

  /** Fails if any operation does, or if the database does not hold what was acknowledged. */
  Result measure(Context loop, Workload workload, Duration warmUp, Duration duration) {
    List<Supplier<Future<?>>> clients = on(loop, workload::clients).await();
    Map<String, Long> before =
        workload.acknowledged().keySet().stream().collect(toMap(query -> query, this::count));
    Future<?> load = on(loop, () -> Futures.all(clients, this::repeat));
    pause(loop, warmUp, load);
    Reading start = read();
    pause(loop, duration, load);
    Reading end = read();
    running = false;
    load.await();
    workload
        .acknowledged()
        .forEach(
            (query, expected) ->
                verify(query, count(query) - requireNonNull(before.get(query)), expected));

    double done = (double) (end.operations() - start.operations());
    return new Result(
        done * 1e9 / (double) (end.nanos() - start.nanos()),
        (double) (end.serverNanos() - start.serverNanos()) / 1e3 / done,
        (double) (end.databaseNanos() - start.databaseNanos()) / 1e3 / done);
  }

  static <T> Future<T> on(Context loop, Supplier<Future<T>> action) {
    Promise<T> result = Promise.promise();
    loop.runOnContext(now -> Futures.attempt(action).onComplete(result));
    return result.future();
  }

  private Future<Void> repeat(Supplier<Future<?>> operation) {
    return Futures.repeat(
        () -> operation.get().onSuccess(done -> operations.incrementAndGet()).map(done -> running));
  }

  private static void pause(Context loop, Duration time, Future<?> load) {
    Promise<Object> over = Promise.promise();
    loop.owner().setTimer(time.toMillis(), elapsed -> over.tryComplete());
    load.onFailure(over::tryFail);
    over.future().await();
  }

  private Reading read() {
    return new Reading(
        operations.get(),
        System.nanoTime(),
        cpuNanos(server),
        postmaster.children().mapToLong(Run::cpuNanos).sum());
  }

  private static long cpuNanos(ProcessHandle process) {
    return process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
  }

  private long count(String query) {
    return database.query(query).execute().await().iterator().next().getLong(0);
  }

  private static void verify(String query, long stored, long acknowledged) {
    if (stored != acknowledged) {
      throw new IllegalStateException(
          query + " rose by " + stored + ", but " + acknowledged + " were acknowledged");
    }
  }
}
