package kindling.deck;

import static io.vertx.core.Future.succeededFuture;

import com.google.common.collect.Lists;
import io.vertx.core.Future;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import kindling.core.Chore;
import kindling.core.Futures;
import kindling.core.UserId;
import kindling.profile.Age;
import kindling.profile.Listing;
import kindling.swipe.SwipeStore;

/** Finds new people for a queue. */
public final class Refiller {
  static final int REFILL_SIZE = 200;
  private static final int CHECK_CHUNK = 1000;
  // As good as no limit: an exact refill needs someone to have swiped on everyone who fits.
  private static final int MAX_TOWN = 1_000_000;
  // Bounds what one person can make a rebuild load. Screen finds the swipes that are left out.
  private static final int MAX_HISTORY = 50_000;

  private final GeoIndex index;
  private final DeckStore decks;
  private final SwipeStore swipes;
  private final Ranker ranker;
  private final Clock clock;
  private final Set<UserId> refilling = ConcurrentHashMap.newKeySet();

  public Refiller(GeoIndex index, DeckStore decks, SwipeStore swipes, Ranker ranker, Clock clock) {
    this.index = index;
    this.decks = decks;
    this.swipes = swipes;
    this.ranker = ranker;
    this.clock = clock;
  }

  /** Queues and returns people who are neither excluded nor in the seen-set. */
  Future<List<UserId>> refill(Listing viewer, Set<UserId> excluded) {
    return seenSet(viewer.id())
        .compose(
            seen ->
                index.search(
                    viewer,
                    Age.today(clock),
                    id -> !seen.mightContain(id) && !excluded.contains(id),
                    REFILL_SIZE))
        .compose(found -> enqueue(viewer, found));
  }

  void refillInBackground(Listing viewer, Set<UserId> excluded) {
    if (refilling.add(viewer.id())) {
      Futures.attempt(() -> refill(viewer, excluded))
          .onComplete(done -> refilling.remove(viewer.id()))
          .onFailure(failure -> Chore.report("Refilling a deck", failure));
    }
  }

  /**
   * The same, but asking the record instead of the seen-set. It is the last resort before calling a
   * deck exhausted, since in a small town one false positive may be the only person left.
   */
  Future<List<UserId>> refillExactly(Listing viewer, Set<UserId> excluded) {
    return index
        .search(viewer, Age.today(clock), id -> !excluded.contains(id), MAX_TOWN)
        .compose(everyone -> undecided(viewer.id(), everyone))
        .compose(found -> enqueue(viewer, found));
  }

  private Future<List<Candidate>> undecided(UserId user, List<Candidate> candidates) {
    Iterator<List<Candidate>> chunks = Lists.partition(candidates, CHECK_CHUNK).iterator();
    List<Candidate> found = new ArrayList<>();
    return Futures.repeat(
            () -> {
              if (!chunks.hasNext() || found.size() >= REFILL_SIZE) {
                return succeededFuture(false);
              }
              List<Candidate> chunk = chunks.next();
              return swipes
                  .decidedAmong(user, Lists.transform(chunk, Candidate::id), clock.instant())
                  .onSuccess(
                      decided ->
                          chunk.stream()
                              .filter(one -> !decided.contains(one.id()))
                              .forEach(found::add))
                  .map(true);
            })
        .map(done -> found.subList(0, Math.min(REFILL_SIZE, found.size())));
  }

  private Future<List<UserId>> enqueue(Listing viewer, List<Candidate> found) {
    if (found.isEmpty()) {
      return succeededFuture(List.of());
    }
    return ranker
        .rank(viewer, found)
        .map(ranked -> ranked.stream().map(Candidate::id).toList())
        .compose(ids -> decks.enqueue(viewer.id(), ids).map(ids));
  }

  private Future<SeenSet> seenSet(UserId user) {
    Instant now = clock.instant();
    return decks
        .seenSet(user)
        .map(found -> found.filter(seen -> !seen.isStale(now)))
        .compose(fresh -> fresh.isPresent() ? succeededFuture(fresh.get()) : rebuild(user, now));
  }

  private Future<SeenSet> rebuild(UserId user, Instant now) {
    return swipes
        .decidedBy(user, now, MAX_HISTORY)
        .map(history -> SeenSet.of(history, ThreadLocalRandom.current().nextLong(), now))
        .compose(seen -> decks.putSeenSet(user, seen).map(seen));
  }
}
