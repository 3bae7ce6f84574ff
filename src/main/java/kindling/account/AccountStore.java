package kindling.account;

import io.vertx.core.Future;
import java.time.Instant;
import java.util.Optional;
import kindling.core.UserId;

/** The record of accounts. No two share an address or an external id. */
public interface AccountStore {
  /**
   * Finds the account with the candidate's external id, or if it has none its address, or if it has
   * neither its id. Atomically creates the candidate if there is no such account. Safe to retry.
   *
   * @return empty if the candidate is new but its address belongs to another account
   */
  Future<Optional<UserId>> findOrCreate(Account candidate, Instant now);

  Future<Optional<Account>> find(UserId id);
}
