package kindling.store.local;

import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static org.assertj.core.api.Assertions.assertThat;

import kindling.core.RateLimiter;
import kindling.core.RateLimiterContract;
import kindling.core.UserId;
import kindling.deck.DeckStore;
import kindling.deck.DeckStoreContract;
import kindling.deck.GeoIndex;
import kindling.deck.GeoIndexContract;
import kindling.store.postgres.PgSwipeStore;
import kindling.swipe.Decision;
import kindling.swipe.LikeCap;
import kindling.swipe.LikeCapContract;
import kindling.swipe.Swipe;
import kindling.swipe.SwipeStore;
import kindling.testing.TestPostgres;
import org.junit.jupiter.api.Test;

/** The contract suites on the in-process stores. */
class LocalStoresTest
    implements GeoIndexContract, DeckStoreContract, RateLimiterContract, LikeCapContract {
  private static final SwipeStore SWIPES = new PgSwipeStore(TestPostgres.newDatabase());

  private final GeoIndex geoIndex = new LocalGeoIndex();
  private final DeckStore decks = new LocalDeckStore(1 << 20);
  private final RateLimiter limiter = new LocalRateLimiter();
  private final LikeCap likeCap = new LocalLikeCap(SWIPES, 1 << 20);

  @Override
  public GeoIndex geoIndex() {
    return geoIndex;
  }

  @Override
  public DeckStore decks() {
    return decks;
  }

  @Override
  public RateLimiter limiter() {
    return limiter;
  }

  @Override
  public LikeCap likeCap() {
    return likeCap;
  }

  @Test
  void theCapCountsLikesFromBeforeItsOwnStart() {
    UserId swiper = UserId.random();
    get(SWIPES.record(new Swipe(swiper, UserId.random(), Decision.LIKE, now())));
    assertThat(get(likeCap.spend(new Swipe(swiper, UserId.random(), Decision.LIKE, now()), 1)))
        .isPositive();
  }
}
