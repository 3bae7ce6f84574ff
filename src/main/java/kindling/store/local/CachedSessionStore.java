package kindling.store.local;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import kindling.account.Session;
import kindling.account.SessionStore;
import kindling.core.UserId;

/** Remembers which sessions exist, exactly, because every sign-out passes through here. */
public final class CachedSessionStore implements SessionStore {
  private static final int BYTES_PER_SESSION = 200;

  private final SessionStore record;
  private final LoadingMap<UUID, Boolean> existing;

  public CachedSessionStore(SessionStore record, long maxBytes) {
    this.record = record;
    this.existing =
        new LoadingMap<>(Caffeine.newBuilder().maximumSize(maxBytes / BYTES_PER_SESSION));
  }

  /** For after an outage, in which a sign-out may have committed unnoticed. */
  public void forgetAll() {
    existing.forgetAll();
  }

  @Override
  public Future<Boolean> exists(UUID id) {
    return existing.get(id, record::exists);
  }

  @Override
  public Future<Void> end(UUID id) {
    return record.end(id).andThen(outcome -> existing.forget(id));
  }

  @Override
  public Future<List<UUID>> endAll(UserId user) {
    return record
        .endAll(user)
        .andThen(
            (ended, failure) -> {
              if (failure == null) {
                ended.forEach(existing::forget);
              } else {
                forgetAll();
              }
            });
  }

  @Override
  public Future<Void> create(Session session) {
    return record.create(session);
  }

  @Override
  public Future<Optional<Session>> find(UUID id) {
    return record.find(id);
  }

  @Override
  public Future<Boolean> advance(Session next) {
    return record.advance(next);
  }
}
