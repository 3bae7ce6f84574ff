package kindling.deck;

import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static kindling.testing.Async.race;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import kindling.core.UserId;
import org.junit.jupiter.api.Test;

/** What every {@link DeckStore} must do. */
public interface DeckStoreContract {
  DeckStore decks();

  private static List<UserId> people(int count) {
    return Stream.generate(UserId::random).limit(count).toList();
  }

  @Test
  default void aQueueKeepsItsOrderHasNoRepeatsAndIsBounded() {
    UserId user = UserId.random();
    List<UserId> people = people(DeckStore.MAX_QUEUE + 50);
    assertThat(get(decks().queue(user))).isEmpty();

    race(4, n -> decks().enqueue(user, people.subList(0, 200)));
    get(decks().enqueue(user, people.subList(100, people.size())));
    assertThat(get(decks().queue(user))).isEqualTo(people.subList(0, DeckStore.MAX_QUEUE));
  }

  @Test
  default void onlyMarkingAsSeenAddsToTheSeenSet() {
    UserId user = UserId.random();
    List<UserId> people = people(5);
    get(decks().putSeenSet(user, SeenSet.of(List.of(people.get(4)), 7, now())));
    get(decks().enqueue(user, people.subList(0, 4)));
    get(decks().dequeue(user, List.of(people.get(0))));
    get(decks().markSeen(user, List.of(people.get(2))));

    assertThat(get(decks().queue(user))).containsExactly(people.get(1), people.get(3));
    assertThat(people)
        .filteredOn(get(decks().seenSet(user)).orElseThrow()::mightContain)
        .containsExactly(people.get(2), people.get(4));
  }

  @Test
  default void markingNeverInventsASeenSet() {
    UserId user = UserId.random();
    get(decks().markSeen(user, people(3)));
    assertThat(get(decks().seenSet(user))).isEmpty();
  }

  @Test
  default void anOverfullSeenSetAsksToBeRebuilt() {
    UserId user = UserId.random();
    get(decks().putSeenSet(user, SeenSet.of(List.of(), 7, now())));
    race(10, n -> decks().markSeen(user, people(100)));
    assertThat(get(decks().seenSet(user)).filter(seen -> !seen.isStale(now()))).isEmpty();
  }
}
