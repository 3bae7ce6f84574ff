package kindling.account;

import com.google.common.hash.HashCode;
import io.vertx.core.Future;
import java.time.Instant;

/** Pending sign-in codes, at most one per address. It only ever sees their keyed hashes. */
public interface CodeStore {
  /** Replaces any code that the address has. */
  Future<Void> put(Email email, HashCode code, int tries, Instant expiresAt);

  /**
   * Atomically spends one try, or all of them if the code is right, so that concurrent guesses
   * cannot exceed the tries and a code works once. After a timeout the code may be spent.
   *
   * @return whether the code was right, unexpired and had a try left
   */
  Future<Boolean> redeem(Email email, HashCode code, Instant now);
}
