package kindling.store.postgres;

import static kindling.testing.Async.VERTX;
import static kindling.testing.Async.eventually;
import static kindling.testing.Async.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import kindling.core.Futures;
import kindling.core.Refusal;
import kindling.testing.TestPostgres;
import org.junit.jupiter.api.Test;

class BatcherTest {
  private final List<List<String>> batches = new CopyOnWriteArrayList<>();
  private final Promise<Void> gate = Promise.promise();

  /** Inputs with the same first letter are one row. Its first statement waits for the gate. */
  private Batcher<String, String> busyBatcher() {
    Batcher<String, String> batcher =
        new Batcher<>(
            VERTX,
            Comparator.comparing(input -> input.charAt(0)),
            inputs -> {
              batches.add(List.copyOf(inputs));
              return gate.future().map(inputs);
            });
    batcher.submit("lone");
    eventually(() -> assertThat(batches).hasSize(1));
    return batcher;
  }

  @Test
  void whatArrivesMeanwhileSharesTheNextStatementUnlessItSharesARow() {
    List<String> inputs = List.of("c1", "a1", "c2", "b1", "c3");
    Future<List<String>> results = Futures.all(inputs, busyBatcher()::submit);
    gate.complete();

    assertThat(get(results)).isEqualTo(inputs);
    assertThat(batches)
        .containsExactly(List.of("lone"), List.of("a1", "b1", "c1"), List.of("c2"), List.of("c3"));
  }

  @Test
  void anOutageFailsThoseWhoWaitedWithoutAnotherTry() {
    Future<String> queued = busyBatcher().submit("a");
    gate.fail(Refusal.unavailable("the database"));

    assertThatThrownBy(() -> get(queued)).isInstanceOf(Refusal.class);
    assertThat(batches).hasSize(1);
  }

  @Test
  void theQueueIsBounded() {
    Batcher<String, String> batcher = busyBatcher();
    assertThat(
            Stream.generate(() -> batcher.submit("a"))
                .limit(Batcher.MAX_WAITING + 5)
                .filter(Future::failed)
                .count())
        .isEqualTo(5);
  }

  @Test
  void oneBadElementFailsAlone() {
    Batcher<Integer, Optional<Integer>> tenOver =
        TestPostgres.newDatabase()
            .batched(
                "SELECT n, 10 / x FROM unnest($1::int[]) WITH ORDINALITY AS given (x, n)",
                null,
                List.of(Column.of(Integer[]::new, x -> x)),
                (x, row) -> row.getInteger(1));
    Promise<List<Optional<Integer>>> results = Promise.promise();
    // Submitted in one turn of the event loop, so that they are sure to share a statement.
    VERTX.runOnContext(
        turn ->
            Futures.all(List.of(1, 0, 5), x -> tenOver.submit(x).otherwise(Optional.empty()))
                .onComplete(results));

    assertThat(get(results.future()))
        .containsExactly(Optional.of(10), Optional.empty(), Optional.of(2));
  }
}
