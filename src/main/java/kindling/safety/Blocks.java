package kindling.safety;

import static io.vertx.core.Future.failedFuture;

import io.vertx.core.Future;
import java.time.Clock;
import java.time.Instant;
import kindling.core.Page;
import kindling.core.Position;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.match.Matches;
import kindling.profile.Profiles;
import org.jspecify.annotations.Nullable;

/** Blocking. It answers the same for a match, a stranger and an unknown id. */
public final class Blocks {
  /**
   * An entry as its owner sees it: the current name, but no photo or distance to watch someone by.
   */
  public record Entry(UserId userId, @Nullable String name, Instant blockedAt) {}

  private final BlockStore store;
  private final Matches matches;
  private final Profiles profiles;
  private final Clock clock;

  public Blocks(BlockStore store, Matches matches, Profiles profiles, Clock clock) {
    this.store = store;
    this.matches = matches;
    this.profiles = profiles;
    this.clock = clock;
  }

  Future<Void> block(UserId blocker, UserId blocked) {
    if (blocker.equals(blocked)) {
      return failedFuture(Refusal.invalid("userId", "must not be your own"));
    }
    Block block = new Block(blocker, blocked, clock.instant());
    return store
        .block(block)
        .onSuccess(matchEnded -> matches.announceEndIf(matchEnded, block.couple()))
        .mapEmpty();
  }

  Future<Void> unblock(UserId blocker, UserId blocked) {
    return store.unblock(blocker, blocked);
  }

  Future<Page<Entry>> list(UserId blocker, Position after, int limit) {
    return store
        .blocksBy(blocker, after, limit + 1)
        .compose(rows -> Page.of(rows, limit, Block::position).mapEach(this::entryOf));
  }

  private Future<Entry> entryOf(Block block) {
    return profiles
        .find(block.blocked())
        .map(profile -> new Entry(block.blocked(), profile.name(), block.at()));
  }
}
