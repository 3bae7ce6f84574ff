package kindling.edge;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import kindling.core.Bus;
import kindling.notify.Presence;
import kindling.notify.Switchboard;

/** What every socket shares. */
public record SocketServices(
    Gatekeeper gatekeeper,
    Switchboard switchboard,
    Presence presence,
    Bus bus,
    Timing timing,
    MeterRegistry meters,
    Clock clock) {

  /** The {@code sockets} settings that are times. */
  public record Timing(Duration authTimeout, Duration heartbeat) {}
}
