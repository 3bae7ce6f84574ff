package kindling.deck;

import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.util.List;
import kindling.core.Address;
import kindling.core.Bus;
import kindling.core.UserId;
import kindling.profile.Card;

/** Serves decks. Searching takes processor time, so there is an instance on every event loop. */
public final class DeckVerticle extends VerticleBase {
  static final Address<Fetch, List<Card>> FETCH = new Address<>("deck.fetch");

  record Fetch(UserId user, int limit) {}

  private final Bus bus;
  private final Decks decks;

  public DeckVerticle(Bus bus, Decks decks) {
    this.bus = bus;
    this.decks = decks;
  }

  @Override
  public Future<?> start() {
    return bus.serve(FETCH, fetch -> decks.top(fetch.user(), fetch.limit()));
  }
}
