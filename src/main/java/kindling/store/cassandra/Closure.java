package kindling.store.cassandra;

import java.time.Instant;
import java.util.UUID;
import kindling.core.UserId;
import kindling.match.Couple;
import org.jspecify.annotations.Nullable;

/**
 * One call's intent to close a pair: an unmatch, or a block.
 *
 * @param id stays in the pair's row if this is the call that closed it
 */
public record Closure(UUID id, Couple couple, Instant at, @Nullable Blocker blocker) {

  /** The block goes on this person's list only while their side of the row has this version. */
  public record Blocker(UserId user, long version) {}
}
