package kindling.deck;

import com.google.common.collect.Sets;
import io.vertx.core.Future;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import kindling.core.Futures;
import kindling.core.UserId;
import kindling.match.PairStore;
import kindling.profile.Age;
import kindling.profile.Listing;
import kindling.profile.Profile;
import kindling.profile.ProfileRules;
import kindling.profile.Profiles;
import kindling.swipe.SwipeStore;

/** The check at serving time, against the record: the only one that a deck's promises rest on. */
public final class Screen {
  /**
   * Candidates, sorted three ways.
   *
   * @param settled swiped, matched or blocked
   * @param unfit hidden, or no longer fitting
   */
  record Verdict(List<Profile> shown, List<UserId> settled, List<UserId> unfit) {}

  private final SwipeStore swipes;
  private final PairStore pairs;
  private final Profiles profiles;
  private final ProfileRules rules;
  private final Clock clock;

  public Screen(
      SwipeStore swipes, PairStore pairs, Profiles profiles, ProfileRules rules, Clock clock) {
    this.swipes = swipes;
    this.pairs = pairs;
    this.profiles = profiles;
    this.rules = rules;
    this.clock = clock;
  }

  Future<Verdict> check(Listing viewer, List<UserId> candidates) {
    Future<Set<UserId>> decided = swipes.decidedAmong(viewer.id(), candidates, clock.instant());
    Future<Set<UserId>> paired = pairs.pairedAmong(viewer.id(), candidates);
    Future<List<Profile>> current = Futures.all(candidates, profiles::find);
    return Future.all(decided, paired, current)
        .map(all -> sort(viewer, current.result(), Sets.union(decided.result(), paired.result())));
  }

  private Verdict sort(Listing viewer, List<Profile> candidates, Set<UserId> settled) {
    LocalDate today = Age.today(clock);
    Verdict verdict = new Verdict(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (Profile candidate : candidates) {
      Optional<Listing> listing = candidate.visibleListing(rules.minPhotos());
      if (settled.contains(candidate.id())) {
        verdict.settled().add(candidate.id());
      } else if (listing.isPresent() && viewer.fits(listing.get(), today)) {
        verdict.shown().add(candidate);
      } else {
        verdict.unfit().add(candidate.id());
      }
    }
    return verdict;
  }
}
