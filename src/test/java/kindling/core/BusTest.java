package kindling.core;

import static io.vertx.core.Future.succeededFuture;
import static kindling.testing.Async.get;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import org.junit.jupiter.api.Test;

class BusTest {
  @Test
  void aFullAddressRefusesUntilItHasAnswered() {
    Vertx vertx = Vertx.vertx();
    try {
      Bus bus = new Bus(vertx, 2);
      Address<Future<String>, String> relay = new Address<>("relay");
      get(bus.serve(relay, answer -> answer));
      Promise<String> slow = Promise.promise();
      Future<?> waiting = Future.all(bus.ask(relay, slow.future()), bus.ask(relay, slow.future()));

      Throwable refusal = bus.ask(relay, succeededFuture("third")).cause();
      assertThat(refusal)
          .isInstanceOfSatisfying(
              Refusal.class, refused -> assertThat(refused.code()).isEqualTo(Code.OVERLOADED));

      slow.complete("done");
      get(waiting);
      assertThat(get(bus.ask(relay, succeededFuture("fourth")))).isEqualTo("fourth");
    } finally {
      get(vertx.close());
    }
  }
}
