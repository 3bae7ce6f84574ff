package kindling.core;

import static io.vertx.core.Future.succeededFuture;
import static kindling.testing.Async.get;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import io.vertx.junit5.VertxTestContext;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class BusTest {
  private static final Address<Future<String>, String> RELAY = new Address<>("relay");

  private Bus bus;

  @BeforeEach
  void serve(Vertx vertx) {
    bus = new Bus(vertx, 2);
    get(bus.serve(RELAY, answer -> answer));
  }

  @Test
  void aFullAddressRefusesUntilItHasAnswered() {
    Promise<String> slow = Promise.promise();
    Future<?> waiting = Future.all(bus.ask(RELAY, slow.future()), bus.ask(RELAY, slow.future()));

    Throwable refusal = bus.ask(RELAY, succeededFuture("third")).cause();
    assertThat(refusal)
        .isInstanceOfSatisfying(
            Refusal.class, refused -> assertThat(refused.code()).isEqualTo(Code.OVERLOADED));

    slow.complete("done");
    get(waiting);
    assertThat(get(bus.ask(RELAY, succeededFuture("fourth")))).isEqualTo("fourth");
  }

  @Test
  void aReplyComesBackToTheCallersEventLoop(Vertx vertx, VertxTestContext test) {
    Promise<String> elsewhere = Promise.promise();
    vertx.runOnContext(
        caller -> {
          Thread asking = Thread.currentThread();
          bus.ask(RELAY, elsewhere.future())
              .onComplete(
                  test.succeeding(
                      reply -> {
                        test.verify(() -> assertThat(Thread.currentThread()).isSameAs(asking));
                        test.completeNow();
                      }));
          var unused =
              CompletableFuture.runAsync(
                  () -> elsewhere.complete("done"),
                  CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS));
        });
  }
}
