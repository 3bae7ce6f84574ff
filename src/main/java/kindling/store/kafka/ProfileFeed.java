package kindling.store.kafka;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import kindling.core.Futures;
import kindling.core.UserId;
import kindling.profile.Profile;
import kindling.profile.ProfileStore;

/**
 * Carries profile changes from the outbox to the index. A record is only an id: the consumer reads
 * the profile as it is by then, so Kafka holds nothing to erase and order does not matter.
 */
public final class ProfileFeed {
  private static final int CHUNK = 500;

  private record Change(UserId userId) {}

  private final Topics topics;
  private final ProfileStore profiles;

  /** The store must not be a cache, which could answer with the profile from before the change. */
  public ProfileFeed(Topics topics, ProfileStore profiles) {
    this.topics = topics;
    this.profiles = profiles;
  }

  /** Empties the outbox into Kafka. A change leaves the outbox only once Kafka has it. */
  public Future<Void> relay() {
    return topics.isReachable()
        ? profiles.drainChanges(changed -> Futures.all(changed, this::publish).mapEmpty())
        : succeededFuture();
  }

  /** Starts handing over changed profiles, each at least once and until the indexer succeeds. */
  public AutoCloseable indexWith(Function<List<Profile>, Future<Void>> indexer) {
    return topics.subscribe(
        Topic.PROFILE_CHANGES,
        new Reader<>(
            "indexer",
            Duration.ZERO,
            CHUNK,
            change -> Fields.user(change, "userId"),
            ids -> Futures.all(Set.copyOf(ids), profiles::find).compose(indexer)));
  }

  private Future<Void> publish(Profile profile) {
    return topics.send(Topic.PROFILE_CHANGES, profile.id().toString(), new Change(profile.id()));
  }
}
