package kindling.deck;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kindling.core.Futures;
import kindling.core.UserId;
import kindling.profile.Listing;
import kindling.profile.Profile;

/**
 * One fetch of a deck. It screens candidates from the queue, then from refills, until the hand is
 * full or nobody is left. Nobody is screened twice, so it ends even if the index is out of date.
 */
final class Deal {
  // With fewer than this behind the hand, the next fetch should find more waiting.
  private static final int LOW_WATER = 40;

  private enum Source {
    REFILL,
    EXACT_REFILL,
    NONE
  }

  private final Listing viewer;
  private final int limit;
  private final DeckStore decks;
  private final Screen screen;
  private final Refiller refiller;

  private final List<Profile> hand = new ArrayList<>();
  private final Set<UserId> screened = new HashSet<>();
  private List<UserId> waiting = List.of();
  private Source source = Source.REFILL;

  Deal(Listing viewer, int limit, DeckStore decks, Screen screen, Refiller refiller) {
    this.viewer = viewer;
    this.limit = limit;
    this.decks = decks;
    this.screen = screen;
    this.refiller = refiller;
  }

  Future<List<Profile>> run() {
    return decks
        .queue(viewer.id())
        .compose(this::await)
        .compose(queued -> Futures.repeat(this::step))
        .map(done -> finish());
  }

  private Future<Boolean> step() {
    if (hand.size() >= limit) {
      return succeededFuture(false);
    }
    if (!waiting.isEmpty()) {
      return screenNext();
    }
    if (source == Source.REFILL) {
      return refiller.refill(viewer, screened).compose(found -> draw(found, Source.EXACT_REFILL));
    }
    if (source == Source.EXACT_REFILL && hand.isEmpty()) {
      return refiller.refillExactly(viewer, screened).compose(found -> draw(found, Source.NONE));
    }
    return succeededFuture(false);
  }

  private Future<Boolean> draw(List<UserId> found, Source onceDry) {
    if (found.size() < Refiller.REFILL_SIZE) {
      source = onceDry;
    }
    return await(found);
  }

  private Future<Boolean> await(List<UserId> candidates) {
    waiting = candidates;
    return succeededFuture(true);
  }

  private Future<Boolean> screenNext() {
    // Each round takes as many again as were turned away, so a stale queue costs few round trips.
    int turnedAway = screened.size() - hand.size();
    int count = Math.min(waiting.size(), limit - hand.size() + turnedAway);
    List<UserId> next = waiting.subList(0, count);
    waiting = waiting.subList(count, waiting.size());
    screened.addAll(next);
    return screen.check(viewer, next).compose(this::apply).map(true);
  }

  private Future<?> apply(Screen.Verdict verdict) {
    hand.addAll(verdict.shown());
    return Future.all(
        verdict.settled().isEmpty()
            ? succeededFuture()
            : decks.markSeen(viewer.id(), verdict.settled()),
        verdict.unfit().isEmpty()
            ? succeededFuture()
            : decks.dequeue(viewer.id(), verdict.unfit()));
  }

  private List<Profile> finish() {
    if (source == Source.REFILL && waiting.size() < LOW_WATER) {
      screened.addAll(waiting);
      refiller.refillInBackground(viewer, screened);
    }
    return hand.subList(0, Math.min(limit, hand.size()));
  }
}
