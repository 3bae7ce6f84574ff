package kindling.store.postgres;

import io.vertx.core.Future;
import java.util.List;
import kindling.core.Position;
import kindling.core.UserId;
import kindling.match.Couple;
import kindling.safety.Block;
import kindling.safety.BlockStore;

/** Blocks. One statement lists a block and closes its pair, so there is no half-done state. */
public final class PgBlockStore implements BlockStore {
  private static final String BLOCK =
      "WITH listed AS (INSERT INTO blocks VALUES ($5, $6, $4) ON CONFLICT DO NOTHING) "
          + PgPairStore.CLOSE;

  private final Database database;

  public PgBlockStore(Database database) {
    this.database = database;
  }

  @Override
  public Future<Boolean> block(Block block) {
    Couple couple = block.couple();
    return database
        .query(
            BLOCK,
            couple.id().uuid(),
            couple.low().uuid(),
            couple.high().uuid(),
            Sql.time(block.at()),
            block.blocker().uuid(),
            block.blocked().uuid())
        .map(PgPairStore::endedMatch);
  }

  @Override
  public Future<Void> unblock(UserId blocker, UserId blocked) {
    return database
        .query(
            "DELETE FROM blocks WHERE blocker = $1 AND blocked = $2",
            blocker.uuid(),
            blocked.uuid())
        .mapEmpty();
  }

  @Override
  public Future<List<Block>> blocksBy(UserId blocker, Position after, int limit) {
    return database
        .query(
            """
            SELECT blocked, blocked_at FROM blocks WHERE blocker = $1 AND (blocked_at, blocked) < ($2, $3)
            ORDER BY blocked_at DESC, blocked DESC LIMIT $4
            """,
            blocker.uuid(),
            Sql.time(after.time()),
            after.id(),
            limit)
        .map(
            rows ->
                Sql.list(
                    rows,
                    row ->
                        new Block(
                            blocker, Sql.user(row, "blocked"), Sql.instant(row, "blocked_at"))));
  }
}
