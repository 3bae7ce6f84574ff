package kindling.chat;

import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static kindling.testing.Async.race;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import kindling.core.Futures;
import kindling.core.UserId;
import kindling.match.Couple;
import kindling.match.Pair;
import kindling.match.PairStore;
import kindling.match.PairStoreContract;
import org.junit.jupiter.api.Test;

/** What every {@link MessageStore} must do. */
public interface MessageStoreContract {
  /** Successive calls may give different instances over the same data, as two pods have. */
  MessageStore messages();

  PairStore pairs();

  private Couple matched() {
    Couple couple = PairStoreContract.strangers();
    get(pairs().open(couple, now()));
    return couple;
  }

  private Future<Optional<Appended>> append(Couple couple, UserId sender, String clientId) {
    return messages().append(new Draft(couple.id(), sender, clientId, "says " + clientId), now());
  }

  private List<Message> all(Couple couple) {
    return get(messages().range(couple.id(), 1, 1000));
  }

  private Pair stateOf(Couple couple) {
    return get(pairs().find(couple.id())).orElseThrow();
  }

  @Test
  default void concurrentSendersGetOneGaplessOrder() {
    Couple couple = matched();
    List<Message> acknowledged =
        race(
            40,
            n ->
                append(couple, n % 2 == 0 ? couple.low() : couple.high(), "c" + n / 2)
                    .map(stored -> stored.orElseThrow().message()));

    assertThat(all(couple)).containsExactlyInAnyOrderElementsOf(acknowledged);
    assertThat(all(couple))
        .extracting(Message::seq)
        .isEqualTo(LongStream.rangeClosed(1, 40).boxed().toList());
    assertThat(get(messages().range(couple.id(), 5, 7))).isEqualTo(all(couple).subList(4, 7));
  }

  @Test
  default void oneClientIdIsOneMessage() {
    Couple couple = matched();
    List<Appended> answers =
        race(6, n -> append(couple, couple.low(), "same").map(Optional::orElseThrow));
    Draft reworded = new Draft(couple.id(), couple.low(), "same", "something else");

    assertThat(all(couple)).hasSize(1);
    assertThat(answers).extracting(Appended::message).containsOnly(all(couple).get(0));
    assertThat(answers).filteredOn(answer -> !answer.repeat()).hasSizeLessThanOrEqualTo(1);
    assertThat(get(messages().append(reworded, now())))
        .contains(new Appended(all(couple).get(0), couple.high(), true));
    assertThat(get(append(couple, couple.low(), "next")).orElseThrow().message().seq())
        .isEqualTo(2);
  }

  @Test
  default void onlyMembersOfAnActivePairAppend() {
    Couple couple = matched();
    Couple absent = PairStoreContract.strangers();
    assertThat(get(append(couple, UserId.random(), "stranger"))).isEmpty();
    assertThat(get(append(absent, absent.low(), "absent"))).isEmpty();
    assertThat(get(append(couple, couple.low(), "early"))).isPresent();

    get(pairs().close(couple, now()));
    assertThat(get(append(couple, couple.low(), "late"))).isEmpty();
    assertThat(get(append(couple, couple.low(), "early"))).isEmpty();
  }

  @Test
  default void nothingIsAppendedOnceACloseIsAcknowledged() {
    for (int round = 0; round < 5; round++) {
      Couple couple = matched();
      Future<List<Optional<Appended>>> sends =
          Futures.all(
              List.of("a", "b", "c", "d", "e", "f"), id -> append(couple, couple.low(), id));
      get(pairs().close(couple, now()));
      List<Message> atClose = all(couple);

      assertThat(atClose)
          .containsAll(
              get(sends).stream().flatMap(Optional::stream).map(Appended::message).toList());
      assertThat(all(couple)).isEqualTo(atClose);
    }
  }

  @Test
  default void unreadCountsFollowAModel() {
    Random random = new Random(1);
    Couple couple = matched();
    List<UserId> senders = new ArrayList<>();
    Map<UserId, Integer> marks = new HashMap<>(Map.of(couple.low(), 0, couple.high(), 0));
    for (int step = 0; step < 60; step++) {
      UserId actor = random.nextBoolean() ? couple.low() : couple.high();
      if (senders.isEmpty() || random.nextInt(3) > 0) {
        get(append(couple, actor, "m" + step));
        senders.add(actor);
      } else {
        int seq = 1 + random.nextInt(senders.size());
        assertThat(get(messages().markRead(couple.id(), actor, seq)))
            .isEqualTo(seq > marks.get(actor));
        marks.merge(actor, seq, Math::max);
      }
      Pair pair = stateOf(couple);
      assertThat(pair.lastSeq()).isEqualTo(senders.size());
      assertThat(pair.lastMessage().senderId()).isEqualTo(Iterables.getLast(senders));
      marks.forEach(
          (reader, mark) -> {
            long unread =
                senders.stream().skip(mark).filter(sender -> !sender.equals(reader)).count();
            assertThat(pair.readingOf(reader)).isEqualTo(new Pair.Reading(mark, unread));
          });
    }
  }

  @Test
  default void racingMarksEndAtTheHighest() {
    Couple couple = matched();
    race(10, n -> append(couple, couple.low(), "m" + n));
    race(9, n -> messages().markRead(couple.id(), couple.high(), 9 - n));
    assertThat(stateOf(couple).highReading()).isEqualTo(new Pair.Reading(9, 1));
  }
}
