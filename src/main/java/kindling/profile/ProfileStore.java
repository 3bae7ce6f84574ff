package kindling.profile;

import io.vertx.core.Future;
import java.util.List;
import java.util.function.Function;
import kindling.core.UserId;

/** The record of profiles. */
public interface ProfileStore {
  /** The profile as of the last acknowledged save, or a blank one if there was none. */
  Future<Profile> find(UserId id);

  /**
   * Stores the profile if its version is one above the stored one, and in the same atomic step
   * queues it for {@link #drainChanges}. After a timeout it may or may not be stored: read again.
   *
   * @return false if another save came first
   */
  Future<Boolean> save(Profile profile);

  /**
   * Hands the current state of changed profiles to the consumer until none are left. A change is
   * forgotten only once the consumer succeeds, so it arrives at least once; use the version to drop
   * repeats. Concurrent callers get different changes.
   */
  Future<Void> drainChanges(Function<List<Profile>, Future<Void>> consumer);

  /** Hands over every profile, a chunk at a time, the least recently active first. */
  Future<Void> scan(Function<List<Profile>, Future<Void>> consumer);
}
