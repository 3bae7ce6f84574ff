package kindling.swipe;

import static kindling.swipe.Decision.LIKE;
import static kindling.swipe.Decision.PASS;
import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static kindling.testing.Async.race;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import kindling.core.Futures;
import kindling.core.UserId;
import org.junit.jupiter.api.Test;

/** What every {@link SwipeStore} must do. */
public interface SwipeStoreContract {
  /** Successive calls may give different instances over the same data, as two pods have. */
  SwipeStore swipes();

  private static Swipe fresh(Decision decision) {
    return new Swipe(UserId.random(), UserId.random(), decision, now());
  }

  private static Swipe later(Swipe first, Decision decision, Duration after) {
    return new Swipe(first.swiper(), first.target(), decision, first.at().plus(after));
  }

  private Optional<Swipe> standing(Swipe swipe, Instant now) {
    return get(swipes().find(swipe.swiper(), swipe.target(), now));
  }

  @Test
  default void aSwipeIsFoundInOneDirectionOnly() {
    Swipe like = fresh(LIKE);
    assertThat(get(swipes().record(like))).isEqualTo(like);
    assertThat(standing(like, like.at())).contains(like);
    assertThat(standing(new Swipe(like.target(), like.swiper(), LIKE, like.at()), like.at()))
        .isEmpty();
  }

  @Test
  default void theFirstDecisionStandsWithItsTimeUntilItLapses() {
    for (Decision first : Decision.values()) {
      for (Decision second : Decision.values()) {
        Swipe original = fresh(first);
        get(swipes().record(original));
        Swipe tooEarly = later(original, second, first.life().minusMillis(1));
        assertThat(get(swipes().record(tooEarly))).isEqualTo(original);
        assertThat(standing(original, tooEarly.at())).contains(original);

        Swipe next = later(original, second, first.life());
        assertThat(standing(original, next.at())).isEmpty();
        assertThat(get(swipes().record(next))).isEqualTo(next);
        assertThat(standing(original, next.at())).contains(next);
      }
    }
  }

  @Test
  default void aLateReplayDoesNotUndoALaterDecision() {
    Swipe like = fresh(LIKE);
    Swipe pass = later(like, PASS, LIKE.life());
    get(swipes().record(like));
    get(swipes().record(pass));
    get(swipes().record(like));
    assertThat(standing(like, pass.at())).contains(pass);
  }

  @Test
  default void aLikeThatWasToldItStandsDoes() {
    race(
        100,
        round -> {
          Swipe like = fresh(LIKE);
          Future<Swipe> passed =
              swipes().record(later(like, PASS, Duration.ofMillis(round % 3 - 1)));
          return swipes()
              .record(like)
              .compose(
                  told ->
                      passed
                          .compose(done -> swipes().find(like.swiper(), like.target(), now()))
                          .map(
                              found ->
                                  assertThat(found.orElseThrow().decision())
                                      .isEqualTo(told.decision())));
        });
  }

  @Test
  default void ofTwoSimultaneousLikesAtLeastOneSeesTheOther() {
    List<List<Boolean>> sightings =
        race(
            300,
            round -> {
              Swipe one = fresh(LIKE);
              Swipe other = new Swipe(one.target(), one.swiper(), LIKE, one.at());
              return Futures.all(List.of(one, other), this::writeThenCheck);
            });
    assertThat(sightings).allMatch(pair -> pair.contains(true));
  }

  private Future<Boolean> writeThenCheck(Swipe like) {
    SwipeStore store = swipes();
    UserId other = like.target();
    return store
        .record(like)
        .compose(done -> store.find(other, like.swiper(), like.at()))
        .map(Optional::isPresent);
  }

  @Test
  default void historiesLeaveOutWhatHasLapsed() {
    Swipe like = fresh(LIKE);
    Swipe pass = new Swipe(like.swiper(), UserId.random(), PASS, like.at());
    get(swipes().record(like));
    get(swipes().record(pass));
    List<UserId> asked = List.of(like.target(), pass.target(), UserId.random());

    assertThat(get(swipes().decidedAmong(like.swiper(), asked, like.at())))
        .containsExactlyInAnyOrder(like.target(), pass.target());
    assertThat(get(swipes().decidedAmong(like.swiper(), asked, pass.lapsesAt())))
        .containsExactly(like.target());
    assertThat(get(swipes().decidedBy(like.swiper(), pass.lapsesAt(), 10)))
        .containsExactly(like.target());
    assertThat(get(swipes().decidedBy(like.swiper(), like.lapsesAt(), 10))).isEmpty();
    assertThat(get(swipes().likesSince(like.swiper(), like.at().minusMillis(1))))
        .containsExactly(like);
    assertThat(get(swipes().likesSince(like.swiper(), like.at()))).isEmpty();
  }

  @Test
  default void aHistoryLongerThanAnyPageIsWhole() {
    UserId swiper = UserId.random();
    Set<UserId> targets = new HashSet<>();
    for (int i = 0; i < 11; i++) {
      race(500, n -> swipes().record(new Swipe(swiper, UserId.random(), PASS, now())))
          .forEach(swipe -> targets.add(swipe.target()));
    }
    assertThat(Set.copyOf(get(swipes().decidedBy(swiper, now(), 9000)))).isEqualTo(targets);
    assertThat(get(swipes().decidedBy(swiper, now(), 70))).hasSize(70);
  }
}
