package kindling.deck;

import static io.vertx.core.http.HttpMethod.GET;

import io.vertx.core.Future;
import java.time.Clock;
import java.util.List;
import kindling.api.Endpoint;
import kindling.api.Reply;
import kindling.api.Request;
import kindling.core.Bus;
import kindling.core.Rate;
import kindling.core.RateLimiter;
import kindling.profile.Card;

/** The deck. */
public final class DeckRoutes {
  private final Bus bus;
  private final RateLimiter limiter;
  private final Rate rate;
  private final Clock clock;

  public DeckRoutes(Bus bus, RateLimiter limiter, Rate rate, Clock clock) {
    this.bus = bus;
    this.limiter = limiter;
    this.rate = rate;
    this.clock = clock;
  }

  public List<Endpoint> endpoints() {
    return List.of(Endpoint.user(GET, "/v1/deck", this::fetch));
  }

  private Future<Reply> fetch(Request request) {
    DeckVerticle.Fetch fetch = new DeckVerticle.Fetch(request.user(), request.limit(20));
    return limiter
        .require(rate, request.user(), clock.instant())
        .compose(allowed -> bus.ask(DeckVerticle.FETCH, fetch))
        .map(cards -> Reply.ok(new Top(cards, cards.isEmpty())));
  }

  record Top(List<Card> cards, boolean exhausted) {}
}
