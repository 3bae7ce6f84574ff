package kindling.safety;

import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import kindling.core.Position;
import kindling.core.UserId;
import kindling.match.Couple;
import kindling.match.PairStore;
import kindling.match.PairStoreContract;
import org.junit.jupiter.api.Test;

/** What every {@link BlockStore} must do. */
public interface BlockStoreContract {
  BlockStore blocks();

  PairStore pairs();

  private List<Block> listOf(UserId blocker) {
    return get(blocks().blocksBy(blocker, Position.START, 100));
  }

  @Test
  default void aBlockEndsTheMatchAndIsListedForTheBlockerOnly() {
    Block block = new Block(UserId.random(), UserId.random(), now());
    get(pairs().open(block.couple(), now()));

    assertThat(get(blocks().block(block))).isTrue();
    assertThat(
            get(
                blocks()
                    .block(new Block(block.blocker(), block.blocked(), block.at().plusSeconds(9)))))
        .isFalse();
    assertThat(get(pairs().find(block.couple().id())).orElseThrow().closed()).isTrue();
    assertThat(listOf(block.blocker())).containsExactly(block);
    assertThat(listOf(block.blocked())).isEmpty();
  }

  @Test
  default void unblockingLeavesThePairClosedAndTheOtherSidesBlock() {
    Block block = new Block(UserId.random(), UserId.random(), now());
    Block back = new Block(block.blocked(), block.blocker(), now());
    assertThat(get(blocks().block(block))).isFalse();
    get(blocks().block(back));
    get(blocks().unblock(block.blocker(), block.blocked()));

    assertThat(listOf(block.blocker())).isEmpty();
    assertThat(listOf(back.blocker())).containsExactly(back);
    assertThat(get(pairs().open(block.couple(), now()))).isEmpty();
  }

  @Test
  default void unblockingSomeoneNeverBlockedClosesNothing() {
    Couple couple = PairStoreContract.strangers();
    get(blocks().unblock(couple.low(), couple.high()));
    assertThat(get(pairs().pairedAmong(couple.low(), List.of(couple.high())))).isEmpty();
    assertThat(get(pairs().open(couple, now()))).isPresent();
  }

  @Test
  default void theOrderOfCallsCountsAndNotTheirClocks() {
    Block block = new Block(UserId.random(), UserId.random(), now());
    Block onASlowClock = new Block(block.blocker(), block.blocked(), block.at().minusSeconds(5));
    get(blocks().block(block));
    get(blocks().unblock(block.blocker(), block.blocked()));
    get(blocks().block(onASlowClock));
    assertThat(listOf(block.blocker())).containsExactly(onASlowClock);
  }

  @Test
  default void theListPagesNewestFirst() {
    UserId blocker = UserId.random();
    Instant start = now();
    List<Block> newestFirst =
        IntStream.range(0, 5)
            .mapToObj(n -> new Block(blocker, UserId.random(), start.minusSeconds(n)))
            .toList();
    newestFirst.forEach(block -> get(blocks().block(block)));

    assertThat(get(blocks().blocksBy(blocker, Position.START, 3)))
        .isEqualTo(newestFirst.subList(0, 3));
    assertThat(get(blocks().blocksBy(blocker, newestFirst.get(2).position(), 3)))
        .isEqualTo(newestFirst.subList(3, 5));
  }
}
