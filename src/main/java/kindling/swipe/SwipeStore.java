package kindling.swipe;

import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import kindling.core.UserId;

/**
 * The record of swipes. Matching rests on one property: a read that starts after an acknowledged
 * write sees it. Reads ignore swipes that have lapsed by {@code now}.
 */
public interface SwipeStore {
  /**
   * Stores the swipe unless another stands at its time. Safe to retry; after a timeout it may or
   * may not be stored. Should a like and a pass race, both may be told they stand, and then the
   * like does.
   *
   * @return the swipe that stands, durably: this one or an earlier one
   */
  Future<Swipe> record(Swipe swipe);

  Future<Optional<Swipe>> find(UserId swiper, UserId target, Instant now);

  /** Those among the targets on whom the person's swipe stands. */
  Future<Set<UserId>> decidedAmong(UserId swiper, List<UserId> targets, Instant now);

  /** Everyone on whom the person's swipe stands, or some of them if over {@code max} are stored. */
  Future<List<UserId>> decidedBy(UserId swiper, Instant now, int max);

  /** The person's likes made after a time, in any order. */
  Future<List<Swipe>> likesSince(UserId swiper, Instant since);
}
