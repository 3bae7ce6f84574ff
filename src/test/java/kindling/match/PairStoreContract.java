package kindling.match;

import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static kindling.testing.Async.race;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import kindling.core.Position;
import kindling.core.UserId;
import org.junit.jupiter.api.Test;

/** What every {@link PairStore} must do. */
public interface PairStoreContract {
  /** Successive calls may give different instances over the same data, as two pods have. */
  PairStore pairs();

  static Couple strangers() {
    return Couple.of(UserId.random(), UserId.random());
  }

  @Test
  default void racingOpensMakeOneMatchWithOneTime() {
    Couple couple = strangers();
    Instant start = now();
    List<Optional<Pair>> opened = race(8, n -> pairs().open(couple, start.plusMillis(n)));

    Pair pair = get(pairs().find(couple.id())).orElseThrow();
    assertThat(opened).containsOnly(Optional.of(pair));
    assertThat(pair.closed()).isFalse();
    assertThat(get(pairs().activeOf(couple.low(), Position.START, 10))).containsExactly(pair);
    assertThat(get(pairs().activeOf(couple.high(), Position.START, 10))).containsExactly(pair);
  }

  @Test
  default void aClosedMatchStaysClosed() {
    Couple couple = strangers();
    get(pairs().open(couple, now()));
    assertThat(get(pairs().close(couple, now()))).isTrue();
    assertThat(get(pairs().close(couple, now()))).isFalse();

    assertThat(get(pairs().open(couple, now())).orElseThrow().closed()).isTrue();
    assertThat(get(pairs().activeOf(couple.low(), Position.START, 10))).isEmpty();
  }

  @Test
  default void aPairClosedWhileAbsentNeverMatches() {
    Couple couple = strangers();
    assertThat(get(pairs().close(couple, now()))).isFalse();
    assertThat(get(pairs().open(couple, now()))).isEmpty();
    assertThat(get(pairs().find(couple.id()))).isEmpty();
  }

  @Test
  default void closingWinsARaceWithOpening() {
    List<List<Pair>> active =
        race(
            50,
            round -> {
              Couple couple = strangers();
              return Future.all(pairs().open(couple, now()), pairs().close(couple, now()))
                  .compose(both -> pairs().activeOf(couple.high(), Position.START, 10));
            });
    assertThat(active).allMatch(List::isEmpty);
  }

  @Test
  default void pagesAreFullNewestFirstAndSkipClosedPairs() {
    UserId user = UserId.random();
    Instant start = now();
    // Three share each millisecond, so that the id has to break ties.
    List<Pair> all =
        race(
            40,
            n ->
                pairs()
                    .open(Couple.of(user, UserId.random()), start.plusMillis(n / 3))
                    .map(Optional::orElseThrow));
    all.subList(10, 25).forEach(pair -> get(pairs().close(pair.couple(), now())));

    List<Pair> listed = new ArrayList<>();
    for (int expected : List.of(7, 7, 7, 4)) {
      Position after = listed.isEmpty() ? Position.START : Iterables.getLast(listed).position();
      List<Pair> page = get(pairs().activeOf(user, after, 7));
      assertThat(page).hasSize(expected);
      listed.addAll(page);
    }
    assertThat(listed)
        .containsExactlyInAnyOrderElementsOf(
            Iterables.concat(all.subList(0, 10), all.subList(25, 40)));
    assertThat(listed).isSortedAccordingTo(Comparator.comparing(Pair::matchedAt).reversed());
  }

  @Test
  default void anyRowCountsAsPaired() {
    UserId user = UserId.random();
    UserId matched = UserId.random();
    UserId blocked = UserId.random();
    get(pairs().open(Couple.of(user, matched), now()));
    get(pairs().close(Couple.of(user, blocked), now()));

    assertThat(get(pairs().pairedAmong(user, List.of(matched, blocked, UserId.random()))))
        .containsExactlyInAnyOrder(matched, blocked);
    assertThat(get(pairs().pairedAmong(blocked, List.of(user, matched)))).containsExactly(user);
  }
}
