package kindling.store.cassandra;

import static io.vertx.core.Future.succeededFuture;
import static kindling.testing.Async.VERTX;
import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static kindling.testing.Async.race;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.cql.Row;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import kindling.chat.MessageStore;
import kindling.chat.MessageStoreContract;
import kindling.core.Futures;
import kindling.core.Position;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.match.MatchId;
import kindling.match.Pair;
import kindling.match.PairStoreContract;
import kindling.safety.Block;
import kindling.safety.BlockStoreContract;
import kindling.swipe.Decision;
import kindling.swipe.Swipe;
import kindling.swipe.SwipeStore;
import kindling.swipe.SwipeStoreContract;
import kindling.testing.Async;
import org.junit.jupiter.api.Test;

/** The contract suites on Cassandra. Each call gets a new store, so that only Paxos orders them. */
class CassandraStoresTest
    implements SwipeStoreContract, PairStoreContract, MessageStoreContract, BlockStoreContract {
  @Override
  public SwipeStore swipes() {
    return new CassandraSwipeStore(keyspace());
  }

  @Override
  public CassandraPairStore pairs() {
    return new CassandraPairStore(keyspace(), TestCassandra.LOG);
  }

  @Override
  public MessageStore messages() {
    return new CassandraMessageStore(VERTX, keyspace());
  }

  @Override
  public CassandraBlockStore blocks() {
    return new CassandraBlockStore(VERTX, keyspace(), pairs(), TestCassandra.LOG);
  }

  @Test
  void aReplayDeliversALikeThatWasHalfWrittenAndKeepsItsExpiry() {
    Swipe like = new Swipe(UserId.random(), UserId.random(), Decision.LIKE, now());
    get(swipes().record(like));
    get(
        keyspace()
            .query(
                "DELETE FROM likes_received USING TIMESTAMP ? WHERE target = ?",
                writeTimeOf(like),
                like.target().uuid()));

    get(
        swipes()
            .record(
                new Swipe(
                    like.swiper(),
                    like.target(),
                    Decision.LIKE,
                    like.at().plus(Duration.ofDays(89)))));

    Row received = received(like);
    assertThat(received.getInstant("liked_at")).isEqualTo(like.at());
    assertThat(received.getInt("life")).isBetween(86_000, 86_401);
  }

  @Test
  void aBlockThatWasOnlyLoggedIsCompletedAndEveryReplayAgrees() {
    Block block = matchedBlock();
    Closure logged = closureOf(block, 0);

    assertThat(race(4, n -> blocks().complete(logged))).containsOnly(true);

    assertThat(get(pairs().activeOf(block.blocked(), Position.START, 9))).isEmpty();
    assertThat(listOf(block)).containsExactly(block);
  }

  @Test
  void aBlockAfterAnUnmatchNeverClaimsToHaveEndedIt() {
    Block block = matchedBlock();
    get(pairs().close(block.couple(), now()));

    assertThat(get(blocks().complete(closureOf(block, 0)))).isFalse();
  }

  @Test
  void aLateReplayUndoesNeitherAnUnblockNorALaterBlock() {
    Block block = matchedBlock();
    get(blocks().block(block));
    get(blocks().unblock(block.blocker(), block.blocked()));

    get(blocks().complete(closureOf(block, 0)));
    assertThat(listOf(block)).isEmpty();

    Block again = new Block(block.blocker(), block.blocked(), block.at().plusSeconds(1));
    get(blocks().block(again));
    get(blocks().complete(closureOf(block, 0)));
    assertThat(listOf(block)).containsExactly(again);
  }

  @Test
  void anUnblockCancelsTheListingOfAHalfDoneBlock() {
    Block block = matchedBlock();
    get(blocks().unblock(block.blocker(), block.blocked()));

    assertThat(get(blocks().complete(closureOf(block, 0)))).isTrue();
    assertThat(listOf(block)).isEmpty();
  }

  @Test
  void listsStayFullPastEntriesThatLeadNowhere() {
    Block block = matchedBlock();
    Pointers lists = new Pointers(keyspace(), "matches_by_user");
    race(
        5,
        n -> lists.add(block.blocker(), new Position(now().plusSeconds(9), UUID.randomUUID()), 1));

    assertThat(get(pairs().activeOf(block.blocker(), Position.START, 2)))
        .extracting(Pair::couple)
        .containsExactly(block.couple());
  }

  @Test
  void aPairsLineIsBoundedAndKeepsItsOrder() {
    Turns turns = new Turns(VERTX);
    MatchId pair = PairStoreContract.strangers().id();
    Promise<Void> first = Promise.promise();
    AtomicInteger order = new AtomicInteger();
    List<Future<Integer>> line =
        Stream.generate(
                () -> turns.take(pair, () -> first.future().map(go -> order.getAndIncrement())))
            .limit(Turns.MAX_PER_PAIR)
            .toList();

    assertThat(turns.take(pair, Future::succeededFuture).cause())
        .hasMessage(Refusal.overloaded().detail());
    first.complete();
    assertThat(get(Futures.all(line, turn -> turn))).isSorted();
    get(turns.take(pair, Future::succeededFuture));
  }

  @Test
  void aBacklogIsBoundedAndAConditionalWriteOvertakesIt() {
    Throttle throttle = new Throttle(VERTX, Async.PATIENCE);
    Promise<Void> first = Promise.promise();
    Promise<Void> rest = Promise.promise();
    throttle.run(false, first::future);
    for (int i = 2; i < Throttle.MAX_RUNNING + Throttle.MAX_WAITING; i++) {
      throttle.run(false, rest::future);
    }
    Future<String> urgent = throttle.run(true, () -> succeededFuture("ran"));

    assertThat(throttle.run(false, rest::future).cause()).hasMessage(Refusal.overloaded().detail());
    first.complete();
    assertThat(get(urgent)).isEqualTo("ran");
  }

  private static Keyspace keyspace() {
    return TestCassandra.keyspace();
  }

  private static Row received(Swipe like) {
    return get(keyspace()
            .query(
                "SELECT liked_at, ttl(liked_at) AS life, writetime(liked_at) AS written FROM likes_received WHERE target = ?",
                like.target().uuid()))
        .get(0);
  }

  private static long writeTimeOf(Swipe like) {
    return received(like).getLong("written");
  }

  private static Closure closureOf(Block block, long version) {
    return new Closure(
        UUID.randomUUID(),
        block.couple(),
        block.at(),
        new Closure.Blocker(block.blocker(), version));
  }

  private Block matchedBlock() {
    Block block = new Block(UserId.random(), UserId.random(), now());
    get(pairs().open(block.couple(), now()));
    return block;
  }

  private List<Block> listOf(Block block) {
    return get(blocks().blocksBy(block.blocker(), Position.START, 9));
  }
}
