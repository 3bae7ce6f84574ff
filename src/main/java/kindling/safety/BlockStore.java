package kindling.safety;

import io.vertx.core.Future;
import java.util.List;
import kindling.core.Position;
import kindling.core.UserId;

/** The record of blocks. Writes are safe to retry; after a timeout they may have happened. */
public interface BlockStore {
  /**
   * Closes the couple's pair, also an absent one, and lists the block, both before it succeeds. A
   * block that is listed already keeps its time.
   *
   * @return false only if this call certainly did not end an active match
   */
  Future<Boolean> block(Block block);

  /** Takes the entry off the list. The pair stays closed. */
  Future<Void> unblock(UserId blocker, UserId blocked);

  /** Up to {@code limit} of a person's blocks after a position; fewer only at the end. */
  Future<List<Block>> blocksBy(UserId blocker, Position after, int limit);
}
