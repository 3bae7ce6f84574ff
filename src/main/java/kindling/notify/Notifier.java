package kindling.notify;

import kindling.core.UserId;

/**
 * Reaches a person's sockets, wherever they are open. Everything sent is a hint about what is
 * already stored, so nobody waits for it. An implementation that may have lost some calls {@link
 * Switchboard#resyncAll}.
 */
public interface Notifier {
  void push(UserId user, Event event);

  /** Has each of the person's sockets check that its session still stands. */
  void recheckSessions(UserId user);
}
