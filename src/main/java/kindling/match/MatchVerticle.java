package kindling.match;

import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import kindling.core.Address;
import kindling.core.Bus;
import kindling.core.Page;
import kindling.core.Position;
import kindling.core.UserId;

/** Serves the match list and unmatching. */
public final class MatchVerticle extends VerticleBase {
  static final Address<Listed, Page<Match>> LIST = new Address<>("match.list");
  static final Address<Named, Match> FIND = new Address<>("match.find");
  static final Address<Named, Void> UNMATCH = new Address<>("match.unmatch");

  record Listed(UserId user, Position after, int limit) {}

  record Named(UserId user, MatchId id) {}

  private final Bus bus;
  private final Matches matches;

  public MatchVerticle(Bus bus, Matches matches) {
    this.bus = bus;
    this.matches = matches;
  }

  @Override
  public Future<?> start() {
    return Future.all(
        bus.serve(LIST, call -> matches.list(call.user(), call.after(), call.limit())),
        bus.serve(FIND, call -> matches.find(call.user(), call.id())),
        bus.serve(UNMATCH, call -> matches.unmatch(call.user(), call.id())));
  }
}
