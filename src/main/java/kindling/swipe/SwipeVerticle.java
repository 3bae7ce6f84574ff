package kindling.swipe;

import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.util.Optional;
import kindling.core.Address;
import kindling.core.Bus;
import kindling.match.Match;

/** Serves swipes. */
public final class SwipeVerticle extends VerticleBase {
  static final Address<Swipe, Optional<Match>> SWIPE = new Address<>("swipe");

  private final Bus bus;
  private final Swiping swiping;

  public SwipeVerticle(Bus bus, Swiping swiping) {
    this.bus = bus;
    this.swiping = swiping;
  }

  @Override
  public Future<?> start() {
    return bus.serve(SWIPE, swiping::swipe);
  }
}
