package kindling.account;

import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import kindling.core.UserId;

/** The record of sessions. An ended session is simply gone. */
public interface SessionStore {
  Future<Void> create(Session session);

  Future<Optional<Session>> find(UUID id);

  /** Asked on every request. False once an {@link #end} was acknowledged, on any process. */
  Future<Boolean> exists(UUID id);

  /**
   * Atomically replaces the session if the stored one is a generation older. After a timeout it may
   * or may not be replaced.
   *
   * @return false if it has ended or another refresh came first
   */
  Future<Boolean> advance(Session next);

  /** Safe to retry. */
  Future<Void> end(UUID id);

  /** Ends all of a person's sessions and returns their ids. Safe to retry. */
  Future<List<UUID>> endAll(UserId user);
}
