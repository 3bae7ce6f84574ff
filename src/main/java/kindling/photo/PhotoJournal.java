package kindling.photo;

import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;

/**
 * The photos whose files and profile may disagree. The two cannot change in one atomic step, so a
 * photo is noted here before either does.
 */
public interface PhotoJournal {
  /** Durable once acknowledged, and safe to repeat. */
  Future<Void> note(Entry entry);

  /** Oldest first. Concurrent callers may get the same entries. */
  Future<List<Entry>> notedBefore(Instant time, int limit);

  /** Leaves the photo's other entries alone. */
  Future<Void> forget(Entry entry);

  /** Times are kept to the microsecond. */
  record Entry(PhotoKey photo, Instant notedAt) {}
}
