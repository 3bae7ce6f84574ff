package kindling.notify;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import kindling.core.Address;
import kindling.core.Bus;
import kindling.core.UserId;

/** Fans a frame out to the sockets that this process holds for a person. */
public final class NotifyVerticle extends VerticleBase {
  private static final Address<Delivery, Void> DELIVER = new Address<>("notify.deliver");

  private final Bus bus;
  private final Switchboard switchboard;

  public NotifyVerticle(Bus bus, Switchboard switchboard) {
    this.bus = bus;
    this.switchboard = switchboard;
  }

  /** Sends a frame over the bus. If the bus is full, the person is told to catch up instead. */
  public static void deliver(Bus bus, Switchboard switchboard, UserId user, String frame) {
    bus.ask(DELIVER, new Delivery(user, frame))
        .onFailure(lost -> switchboard.linesOf(user).forEach(Switchboard.Line::resync));
  }

  @Override
  public Future<?> start() {
    return bus.serve(
        DELIVER,
        delivery -> {
          switchboard.linesOf(delivery.user()).forEach(line -> line.deliver(delivery.frame()));
          return succeededFuture();
        });
  }

  private record Delivery(UserId user, String frame) {}
}
