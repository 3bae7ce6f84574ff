package kindling.account;

import io.vertx.core.Future;
import java.time.Clock;
import java.util.function.UnaryOperator;
import kindling.core.Code;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.profile.Profile;
import kindling.profile.Profiles;

/** Finds or creates the account behind a proven identity, and signs it in. */
public final class Accounts {
  private final AccountStore store;
  private final Sessions sessions;
  private final Profiles profiles;
  private final Clock clock;

  public Accounts(AccountStore store, Sessions sessions, Profiles profiles, Clock clock) {
    this.store = store;
    this.sessions = sessions;
    this.profiles = profiles;
    this.clock = clock;
  }

  public Future<Account> require(UserId id) {
    return store.find(id).map(found -> found.orElseThrow(() -> Refusal.notFound("user")));
  }

  public Future<Tokens> signIn(Email proven) {
    return findOrCreate(new Account(UserId.random(), proven, null)).compose(sessions::start);
  }

  public Future<Tokens> signIn(UserId existing) {
    return require(existing).compose(account -> sessions.start(account.id()));
  }

  /**
   * Gives the account its profile too. Each step is safe to repeat, so a retry finishes the job.
   */
  public Future<UserId> provision(Account candidate, UnaryOperator<Profile> profile) {
    return findOrCreate(candidate).compose(user -> profiles.update(user, profile)).map(Profile::id);
  }

  private Future<UserId> findOrCreate(Account candidate) {
    return store
        .findOrCreate(candidate, clock.instant())
        .map(
            found ->
                found.orElseThrow(
                    () -> new Refusal(Code.IDENTITY_TAKEN, "email belongs to another account")));
  }
}
