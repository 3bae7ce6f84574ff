package kindling.notify;

import io.vertx.core.Future;
import kindling.core.UserId;

/** Tells the notifiers of all processes that this one has a socket of a person. */
public interface Presence {
  /** Called once per socket. What is pushed after it succeeds reaches this process. */
  Future<Void> arrive(UserId user);

  /** Called once per {@link #arrive}, whether or not that succeeded. */
  void leave(UserId user);
}
