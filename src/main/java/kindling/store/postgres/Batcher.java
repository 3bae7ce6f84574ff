package kindling.store.postgres;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import kindling.core.Futures;
import kindling.core.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Group commit: whatever arrives while one statement is in flight goes into the next. There is no
 * timer, so a lone call waits for nothing. A call always gets a statement that starts after it
 * arrived, which is what lets a batched read see every write acknowledged before it.
 *
 * @param <I> one call's input
 * @param <O> one call's result
 */
final class Batcher<I, O> {
  static final int MAX_WAITING = 50_000;
  private static final int MAX_BATCH = 1000;

  private record Call<I, O>(I input, Promise<O> result) {}

  private final Vertx vertx;
  private final @Nullable Comparator<I> rowOrder;
  private final Function<List<I>, Future<List<O>>> statement;
  private List<Call<I, O>> waiting = new ArrayList<>();
  private boolean running;

  /**
   * Makes a batcher whose statement gives one result per input, in order.
   *
   * @param rowOrder for writes: a batch is sorted by it, against deadlocks, and inputs that compare
   *     equal touch the same row, so they go into successive batches in their order of arrival
   */
  Batcher(
      Vertx vertx, @Nullable Comparator<I> rowOrder, Function<List<I>, Future<List<O>>> statement) {
    this.vertx = vertx;
    this.rowOrder = rowOrder;
    this.statement = statement;
  }

  Future<O> submit(I input) {
    Promise<O> result = Futures.promiseHere();
    synchronized (this) {
      if (waiting.size() >= MAX_WAITING) {
        return failedFuture(Refusal.overloaded());
      }
      waiting.add(new Call<>(input, result));
      if (running) {
        return result.future();
      }
      running = true;
    }
    runSoon();
    return result.future();
  }

  // Behind the tasks that the event loop already has, since they may add to the batch.
  private void runSoon() {
    vertx.runOnContext(soon -> runNext());
  }

  private void runNext() {
    List<Call<I, O>> batch = takeBatch();
    if (!batch.isEmpty()) {
      execute(batch).recover(failure -> isolate(batch, failure)).onComplete(done -> runSoon());
    }
  }

  private synchronized List<Call<I, O>> takeBatch() {
    List<Call<I, O>> batch;
    List<Call<I, O>> rest = new ArrayList<>();
    if (rowOrder == null) {
      batch = waiting.subList(0, Math.min(MAX_BATCH, waiting.size()));
      rest.addAll(waiting.subList(batch.size(), waiting.size()));
    } else {
      Map<I, Call<I, O>> byRow = new TreeMap<>(rowOrder);
      for (Call<I, O> call : waiting) {
        if (byRow.size() == MAX_BATCH || byRow.putIfAbsent(call.input(), call) != null) {
          rest.add(call);
        }
      }
      batch = new ArrayList<>(byRow.values());
    }
    waiting = rest;
    running = !batch.isEmpty();
    return batch;
  }

  private synchronized List<Call<I, O>> takeWaiting() {
    List<Call<I, O>> all = waiting;
    waiting = new ArrayList<>();
    return all;
  }

  private Future<Void> execute(List<Call<I, O>> batch) {
    return Futures.attempt(() -> statement.apply(Lists.transform(batch, Call::input)))
        .map(
            results -> {
              for (int i = 0; i < batch.size(); i++) {
                batch.get(i).result().complete(results.get(i));
              }
              return null;
            });
  }

  /** One bad element must not fail its neighbours. This also retries a lost race, once. */
  private Future<Void> isolate(List<Call<I, O>> batch, Throwable failure) {
    if (!(failure instanceof StatementRejected)) {
      // Those who queued behind it have waited as long, and would most likely fare the same.
      Iterables.concat(batch, takeWaiting()).forEach(call -> call.result().tryFail(failure));
      return succeededFuture();
    }
    Iterator<Call<I, O>> calls = batch.iterator();
    return Futures.repeat(
        () -> {
          Call<I, O> call = calls.next();
          return execute(List.of(call))
              .onFailure(call.result()::tryFail)
              .transform(done -> succeededFuture(calls.hasNext()));
        });
  }
}
