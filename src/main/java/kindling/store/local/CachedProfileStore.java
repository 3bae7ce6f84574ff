package kindling.store.local;

import static io.vertx.core.Future.succeededFuture;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Function;
import kindling.core.UserId;
import kindling.profile.Profile;
import kindling.profile.ProfileStore;

/**
 * Profiles in memory, exact because every save passes through here. A save whose outcome was
 * unknown is set right when its change is drained.
 */
public final class CachedProfileStore implements ProfileStore {
  private static final int BYTES_PER_PROFILE = 1000;

  private final ProfileStore record;
  private final Function<List<Profile>, Future<Void>> onSaved;
  private final LoadingMap<UserId, Profile> cache;

  /** {@code onSaved} hears of a save before it is acknowledged, sooner than a drain would tell. */
  public CachedProfileStore(
      ProfileStore record, Function<List<Profile>, Future<Void>> onSaved, long maxBytes) {
    this.record = record;
    this.onSaved = onSaved;
    this.cache = new LoadingMap<>(Caffeine.newBuilder().maximumSize(maxBytes / BYTES_PER_PROFILE));
  }

  @Override
  public Future<Profile> find(UserId id) {
    return cache.get(id, record::find);
  }

  @Override
  public Future<Boolean> save(Profile profile) {
    return record
        .save(profile)
        .andThen(outcome -> cache.forget(profile.id()))
        .compose(
            saved -> saved ? onSaved.apply(List.of(profile)).map(true) : succeededFuture(false));
  }

  @Override
  public Future<Void> drainChanges(Function<List<Profile>, Future<Void>> consumer) {
    return record.drainChanges(
        changed -> {
          for (Profile latest : changed) {
            cache.forgetUnless(latest.id(), cached -> cached.version() >= latest.version());
          }
          return consumer.apply(changed);
        });
  }

  @Override
  public Future<Void> scan(Function<List<Profile>, Future<Void>> consumer) {
    return record.scan(consumer);
  }
}
