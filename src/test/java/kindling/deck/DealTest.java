package kindling.deck;

import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import kindling.core.UserId;
import kindling.profile.Place;
import kindling.profile.Preferences;
import kindling.profile.Profile;
import kindling.profile.ProfileRules;
import kindling.profile.Profiles;
import kindling.store.local.LocalDeckStore;
import kindling.store.local.LocalGeoIndex;
import kindling.store.postgres.Database;
import kindling.store.postgres.PgPairStore;
import kindling.store.postgres.PgProfileStore;
import kindling.store.postgres.PgSwipeStore;
import kindling.swipe.Decision;
import kindling.swipe.Swipe;
import kindling.swipe.SwipeStore;
import kindling.testing.TestClock;
import kindling.testing.TestPostgres;
import org.junit.jupiter.api.Test;

/** A deal is right even when the index, the queue and the seen-set are all wrong. */
class DealTest {
  private static final Database DATABASE = TestPostgres.newDatabase();
  private static final ProfileRules RULES = new ProfileRules(List.of("woman"), 0);

  private final Clock clock = new TestClock();
  private final Profiles profiles = new Profiles(new PgProfileStore(DATABASE), clock);
  private final SwipeStore swipes = new PgSwipeStore(DATABASE);
  private final GeoIndex index = new LocalGeoIndex();
  private final DeckStore decks = new LocalDeckStore(1 << 20);
  private final Profile viewer = person(false);

  /** Indexed as visible, whatever the record says. */
  private Profile person(boolean paused) {
    UserId id = UserId.random();
    Preferences open = new Preferences(RULES.genders(), 18, 120, 50);
    Profile profile =
        new Profile(
            id,
            0,
            "Ann",
            LocalDate.of(1995, 4, 23),
            "woman",
            "",
            paused,
            Place.around(1, 1),
            open,
            List.of(),
            now());
    get(index.put(List.of(new GeoIndex.Entry(id, 1, Optional.of(profile.requireListing())))));
    return get(profiles.update(id, blank -> profile));
  }

  private List<Profile> deal() {
    Screen screen = new Screen(swipes, new PgPairStore(DATABASE), profiles, RULES, clock);
    Refiller refiller = new Refiller(index, decks, swipes, Ranker.BY_RECENCY, clock);
    return get(new Deal(viewer.requireListing(), 20, decks, screen, refiller).run());
  }

  @Test
  void aFalsePositiveDoesNotHideTheLastPerson() {
    Profile last = person(false);
    get(decks.putSeenSet(viewer.id(), SeenSet.of(List.of(last.id()), 1, now())));
    assertThat(deal()).containsExactly(last);
  }

  @Test
  void aSwipeThatTheSeenSetMissedStillHides() {
    Profile swiped = person(false);
    assertThat(deal()).containsExactly(swiped);
    get(swipes.record(new Swipe(viewer.id(), swiped.id(), Decision.PASS, now())));
    assertThat(deal()).isEmpty();
  }

  @Test
  void moreStaleEntriesThanARefillHoldsHideNobody() {
    Profile fitting = person(false);
    IntStream.range(0, Refiller.REFILL_SIZE + 10).forEach(n -> person(true));
    assertThat(deal()).containsExactly(fitting);
  }
}
