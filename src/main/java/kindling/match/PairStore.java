package kindling.match;

import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import kindling.core.Position;
import kindling.core.UserId;

/**
 * The record of pairs. A read that starts after an acknowledged write sees it. Every write is safe
 * to retry; after a timeout it may or may not have happened.
 */
public interface PairStore {
  /**
   * Atomically makes the couple's row, active, unless it has one. On success an active pair is in
   * both people's lists.
   *
   * @return the pair as it stands, or empty if it was closed without ever matching
   */
  Future<Optional<Pair>> open(Couple couple, Instant now);

  /** The pair, active or closed, if it ever matched. */
  Future<Optional<Pair>> find(MatchId id);

  /**
   * Closes the couple's row for good, also an absent one.
   *
   * @return false only if this call certainly did not end an active match
   */
  Future<Boolean> close(Couple couple, Instant now);

  /** Up to {@code limit} of a person's active pairs after a position; fewer only at the end. */
  Future<List<Pair>> activeOf(UserId user, Position after, int limit);

  /** Those among the others with whom the person has a row, active or closed. */
  Future<Set<UserId>> pairedAmong(UserId user, List<UserId> others);
}
