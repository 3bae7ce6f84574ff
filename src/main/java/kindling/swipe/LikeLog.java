package kindling.swipe;

import io.vertx.core.Future;
import java.util.function.Function;

/**
 * Remembers likes until they have been checked for a match, so that a process which dies between
 * writing a like and checking it loses nothing.
 */
public interface LikeLog {
  /** Once this and then {@link SwipeStore#record} have succeeded, the like will be reconciled. */
  Future<Void> append(Swipe like);

  /**
   * Starts handing over logged likes, each at least once and until the reconciler succeeds. A like
   * that is known to need no match may be left out.
   */
  AutoCloseable reconcileWith(Function<Swipe, Future<Void>> reconciler);
}
