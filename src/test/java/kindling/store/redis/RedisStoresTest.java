package kindling.store.redis;

import static io.vertx.core.Future.failedFuture;
import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static kindling.testing.Async.race;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import kindling.core.Rate;
import kindling.core.RateLimiter;
import kindling.core.RateLimiterContract;
import kindling.core.UserId;
import kindling.deck.DeckStore;
import kindling.deck.DeckStoreContract;
import kindling.deck.SeenSet;
import kindling.store.postgres.PgSwipeStore;
import kindling.swipe.Decision;
import kindling.swipe.LikeCap;
import kindling.swipe.LikeCapContract;
import kindling.swipe.Swipe;
import kindling.swipe.SwipeStore;
import kindling.testing.TestPostgres;
import kindling.testing.TestServices;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** The contract suites on Redis, and what Redis may do to the stores while it stays up. */
class RedisStoresTest implements DeckStoreContract, RateLimiterContract, LikeCapContract {
  private static final SwipeStore SWIPES = new PgSwipeStore(TestPostgres.newDatabase());
  private static final RedisServer SERVER =
      Pod.server(TestServices.redis(), Duration.ofSeconds(20));
  private static final Pod POD = new Pod(SERVER);

  private final UserId user = UserId.random();

  @AfterAll
  static void stop() {
    POD.close();
  }

  @Override
  public DeckStore decks() {
    return new RedisDeckStore(POD.link);
  }

  @Override
  public RateLimiter limiter() {
    return new RedisRateLimiter(
        POD.link,
        new RateLimiter() {
          @Override
          public Future<Duration> take(Rate rate, Object key, Instant now) {
            return failedFuture("the stand-in was asked");
          }

          @Override
          public Future<Void> giveBack(Rate rate, Object key, Instant now) {
            return take(rate, key, now).mapEmpty();
          }
        });
  }

  @Override
  public LikeCap likeCap() {
    return new RedisLikeCap(POD.link, SWIPES);
  }

  private Swipe like() {
    return new Swipe(user, UserId.random(), Decision.LIKE, now());
  }

  @Test
  void everyKeyExpires() {
    get(decks().putSeenSet(user, SeenSet.of(List.of(), 7, now())));
    get(decks().enqueue(user, List.of(UserId.random())));
    get(decks().markSeen(user, List.of(UserId.random())));
    get(limiter().take(TEN_A_MINUTE, user, now()));
    get(likeCap().spend(like(), 1));

    List<Response> keys = POD.send(Command.KEYS, "*{" + user + "}").stream().toList();
    assertThat(keys).hasSize(4);
    for (Response key : keys) {
      assertThat(key.toString()).startsWith(SERVER.keyPrefix());
      assertThat(POD.send(Command.TTL, key.toString()).toLong()).isBetween(1L, 86_400L);
    }
  }

  @Test
  void aLostCountIsReadBackFromTheRecord() {
    for (Swipe like : List.of(like(), like())) {
      assertThat(get(likeCap().spend(like, 3))).isZero();
      get(SWIPES.record(like));
    }
    assertThat(POD.send(Command.DEL, POD.link.key("likes", user)).toInteger()).isOne();
    assertThat(race(10, n -> likeCap().spend(like(), 3))).filteredOn(Duration::isZero).hasSize(1);
  }

  @Test
  void aSeenSetComesBackAsItWasStored() {
    SeenSet seen = SeenSet.of(Stream.generate(UserId::random).limit(9000).toList(), -7, now());
    get(decks().putSeenSet(user, seen));
    SeenSet read = get(decks().seenSet(user)).orElseThrow();
    assertThat(read).usingRecursiveComparison().isEqualTo(seen);
  }

  @Test
  void swipesWithoutRefillsCannotGrowASeenSetForEver() {
    get(decks().putSeenSet(user, SeenSet.of(List.of(), 7, now())));
    get(decks().markSeen(user, Collections.nCopies(RedisDeckStore.MAX_APPENDED_BYTES / 16, user)));
    assertThat(get(decks().seenSet(user))).isPresent();
    get(decks().markSeen(user, List.of(user)));
    assertThat(get(decks().seenSet(user))).isEmpty();
  }

  @Test
  void aWaitIsExactToTheNanosecond() {
    Rate threeASecond = new Rate("thirds", Duration.ofSeconds(1).dividedBy(3), 1);
    Instant start = now().plusNanos(1);
    assertThat(get(limiter().take(threeASecond, "{odd} key", start))).isZero();
    assertThat(get(limiter().take(threeASecond, "{odd} key", start.plusNanos(333_333_332))))
        .hasNanos(1);
  }
}
