package kindling.profile;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.UnaryOperator;
import kindling.core.Chore;
import kindling.core.Refusal;
import kindling.core.UserId;

/** Reads and changes profiles. */
public final class Profiles {
  private static final int MAX_ATTEMPTS = 20;
  private static final Duration ACTIVITY_GRAIN = Duration.ofHours(1);

  private final ProfileStore store;
  private final Clock clock;

  public Profiles(ProfileStore store, Clock clock) {
    this.store = store;
    this.clock = clock;
  }

  public Future<Profile> find(UserId id) {
    return store.find(id);
  }

  /** Applies a change to the latest version. The change may run more than once, and may refuse. */
  public Future<Profile> update(UserId id, UnaryOperator<Profile> change) {
    return update(id, change, MAX_ATTEMPTS);
  }

  /**
   * Moves the person up in other people's decks. Edits never do, or the order of a deck would give
   * away that someone has moved.
   */
  public void noteActivity(Profile profile) {
    Instant now = clock.instant();
    if (profile.activeAt().plus(ACTIVITY_GRAIN).isBefore(now)) {
      update(profile.id(), latest -> latest.withActiveAt(now))
          .onFailure(failure -> Chore.report("Noting activity", failure));
    }
  }

  private Future<Profile> update(UserId id, UnaryOperator<Profile> change, int attemptsLeft) {
    if (attemptsLeft == 0) {
      return failedFuture(Refusal.overloaded());
    }
    return store
        .find(id)
        .compose(
            old -> {
              Profile changed = change.apply(old);
              if (changed.equals(old)) {
                return succeededFuture(old);
              }
              Profile next = successorOf(changed);
              return store
                  .save(next)
                  .compose(
                      won -> won ? succeededFuture(next) : update(id, change, attemptsLeft - 1));
            });
  }

  private Profile successorOf(Profile profile) {
    Profile next = profile.withVersion(profile.version() + 1);
    return next.activeAt().equals(Instant.EPOCH) ? next.withActiveAt(clock.instant()) : next;
  }
}
