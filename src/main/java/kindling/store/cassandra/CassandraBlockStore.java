package kindling.store.cassandra;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import kindling.core.Position;
import kindling.core.UserId;
import kindling.match.Couple;
import kindling.safety.Block;
import kindling.safety.BlockStore;
import org.jspecify.annotations.Nullable;

/**
 * Blocks. Each side of a pair's row says whether that person lists the other, under a version that
 * every block and unblock raises. A logged block names the version it saw, so its replay does
 * nothing to the list once anything else has happened there.
 */
public final class CassandraBlockStore implements BlockStore {
  private static final String FIND =
      "SELECT DISTINCT %1$s_block_version, %1$s_blocked_at FROM pairs WHERE id = ?";
  private static final String SET =
      "UPDATE pairs SET %1$s_block_version = ?, %1$s_blocked_at = ? WHERE id = ? IF %1$s_block_version = ?";

  /** One side of a row. It has no time while the other person is not listed. */
  private record Side(UserId blocker, UserId blocked, long version, @Nullable Instant since) {
    Optional<Block> listed() {
      return Optional.ofNullable(since).map(at -> new Block(blocker, blocked, at));
    }
  }

  private final Keyspace keyspace;
  private final CassandraPairStore pairs;
  private final PairLog log;
  private final Pointers lists;
  private final Turns turns;

  public CassandraBlockStore(
      Vertx vertx, Keyspace keyspace, CassandraPairStore pairs, PairLog log) {
    this.keyspace = keyspace;
    this.pairs = pairs;
    this.log = log;
    this.lists = new Pointers(keyspace, "blocks");
    this.turns = new Turns(vertx);
  }

  @Override
  public Future<Boolean> block(Block block) {
    UUID call = UUID.randomUUID();
    return change(
        block.blocker(),
        block.blocked(),
        side -> {
          Closure closure =
              new Closure(
                  call,
                  block.couple(),
                  block.at(),
                  new Closure.Blocker(block.blocker(), side.version()));
          return log.closing(closure)
              .compose(logged -> pairs.close(closure))
              .compose(ended -> list(side, block.at()).map(ended));
        });
  }

  /**
   * One write does it, so it needs no log. It raises the version even when nothing is listed, which
   * cancels a block that is logged and not yet done.
   */
  @Override
  public Future<Void> unblock(UserId blocker, UserId blocked) {
    return change(
        blocker,
        blocked,
        side -> advance(side, null).compose(next -> unpoint(side, next.version())));
  }

  @Override
  public Future<List<Block>> blocksBy(UserId blocker, Position after, int limit) {
    return lists.follow(
        blocker,
        after,
        limit,
        entry ->
            find(blocker, UserId.of(entry.id()))
                .map(side -> side.listed().filter(block -> block.position().equals(entry))));
  }

  /**
   * Finishes a logged block or unmatch, however far it got and however long ago.
   *
   * @return whether it is the one that ended a match
   */
  public Future<Boolean> complete(Closure closure) {
    return pairs.close(closure).compose(ended -> completeListing(closure).map(ended));
  }

  private Future<Void> completeListing(Closure closure) {
    Closure.Blocker blocker = closure.blocker();
    if (blocker == null) {
      return succeededFuture();
    }
    return change(
        blocker.user(),
        closure.couple().otherThan(blocker.user()),
        side -> side.version() == blocker.version() ? list(side, closure.at()) : point(side));
  }

  private <T> Future<T> change(UserId blocker, UserId blocked, Function<Side, Future<T>> step) {
    return turns.take(
        Couple.of(blocker, blocked).id(),
        () -> keyspace.settle(unsure -> find(blocker, blocked).compose(step)));
  }

  private Future<Void> list(Side side, Instant now) {
    return advance(side, side.listed().map(Block::at).orElse(now)).compose(this::point);
  }

  private Future<Void> point(Side side) {
    return side.listed()
        .map(block -> lists.add(block.blocker(), block.position(), side.version()))
        .orElseGet(Future::succeededFuture);
  }

  private Future<Void> unpoint(Side former, long version) {
    return former
        .listed()
        .map(block -> lists.remove(block.blocker(), block.position(), version))
        .orElseGet(Future::succeededFuture);
  }

  private Future<Side> advance(Side side, @Nullable Instant since) {
    Couple couple = Couple.of(side.blocker(), side.blocked());
    Side next = new Side(side.blocker(), side.blocked(), side.version() + 1, since);
    return keyspace
        .writeIf(
            SET.formatted(PairRow.sideOf(couple, side.blocker())),
            next.version(),
            since,
            couple.id().uuid(),
            side.version() == 0 ? null : side.version())
        .map(next);
  }

  private Future<Side> find(UserId blocker, UserId blocked) {
    Couple couple = Couple.of(blocker, blocked);
    return keyspace
        .query(FIND.formatted(PairRow.sideOf(couple, blocker)), couple.id().uuid())
        .map(
            rows ->
                rows.isEmpty()
                    ? new Side(blocker, blocked, 0, null)
                    : new Side(
                        blocker, blocked, rows.get(0).getLong(0), rows.get(0).getInstant(1)));
  }
}
