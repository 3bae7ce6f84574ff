package kindling.store.local;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import kindling.core.Bus;
import kindling.core.Json;
import kindling.core.UserId;
import kindling.notify.Event;
import kindling.notify.Notifier;
import kindling.notify.NotifyVerticle;
import kindling.notify.Presence;
import kindling.notify.Switchboard;

/** Reaches sockets when they are all in this process. */
public final class LocalNotifier implements Notifier, Presence {
  private final Bus bus;
  private final Switchboard switchboard;

  public LocalNotifier(Bus bus, Switchboard switchboard) {
    this.bus = bus;
    this.switchboard = switchboard;
  }

  @Override
  public void push(UserId user, Event event) {
    if (!switchboard.linesOf(user).isEmpty()) {
      NotifyVerticle.deliver(bus, switchboard, user, Json.text(event));
    }
  }

  @Override
  public void recheckSessions(UserId user) {
    switchboard.linesOf(user).forEach(Switchboard.Line::recheckSession);
  }

  @Override
  public Future<Void> arrive(UserId user) {
    return succeededFuture();
  }

  @Override
  public void leave(UserId user) {}
}
