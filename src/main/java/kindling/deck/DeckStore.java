package kindling.deck;

import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;
import kindling.core.UserId;

/**
 * Each person's queue of candidates and their seen-set. Both are derived, and either may vanish at
 * any time. Every call is safe to retry.
 */
public interface DeckStore {
  /** No queue grows past this. */
  int MAX_QUEUE = 400;

  /** The whole queue, top first. */
  Future<List<UserId>> queue(UserId user);

  /** Atomically appends those who are not queued yet, as far as there is room. */
  Future<Void> enqueue(UserId user, List<UserId> candidates);

  /** Takes people out of the queue; a refill may bring them back. */
  Future<Void> dequeue(UserId user, List<UserId> candidates);

  /** Takes people out of the queue and adds them to the seen-set, if there is one. */
  Future<Void> markSeen(UserId user, List<UserId> candidates);

  /** Empty means unknown, never "has seen nobody". */
  Future<Optional<SeenSet>> seenSet(UserId user);

  Future<Void> putSeenSet(UserId user, SeenSet seen);
}
