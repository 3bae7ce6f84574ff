package kindling.app;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import kindling.core.Bus;
import kindling.core.Chore;
import kindling.notify.Switchboard;

/**
 * What exists before any store does.
 *
 * @param secret signs tokens and links
 * @param abort ends a process that can no longer serve correctly
 */
record Platform(
    Settings settings,
    boolean demo,
    String secret,
    Clock clock,
    Vertx vertx,
    Bus bus,
    Switchboard switchboard,
    PrometheusMeterRegistry meters,
    DataDirectory directory,
    Lifecycle lifecycle,
    Consumer<String> abort) {

  void repeat(String name, Duration pause, Supplier<Future<?>> work) {
    lifecycle.own(Chore.start(vertx, name, pause, work));
  }
}
