package kindling.store.local;

import static io.vertx.core.Future.succeededFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import kindling.core.UserId;
import kindling.deck.DeckStore;
import kindling.deck.SeenSet;

/** Queues and seen-sets of the people who are swiping now. */
public final class LocalDeckStore implements DeckStore {
  private static final int BYTES_PER_QUEUE = 200 + MAX_QUEUE * 2 * Long.BYTES * 2 / 3;

  private final Cache<UserId, PackedQueue> queues;
  private final Cache<UserId, SeenSet> seenSets;

  public LocalDeckStore(long maxBytes) {
    this.queues =
        Caffeine.newBuilder()
            .maximumSize(maxBytes / 2 / BYTES_PER_QUEUE)
            // Someone who returns later should see who is active by then.
            .expireAfterAccess(Duration.ofMinutes(30))
            .build();
    this.seenSets =
        Caffeine.newBuilder()
            .maximumWeight(maxBytes / 2)
            .<UserId, SeenSet>weigher((user, seen) -> 200 + seen.bytes())
            .build();
  }

  @Override
  public Future<List<UserId>> queue(UserId user) {
    PackedQueue queue = queues.getIfPresent(user);
    return succeededFuture(queue == null ? List.of() : queue.toList());
  }

  @Override
  public Future<Void> enqueue(UserId user, List<UserId> candidates) {
    queues.get(user, key -> new PackedQueue()).addAbsent(candidates);
    return succeededFuture();
  }

  @Override
  public Future<Void> dequeue(UserId user, List<UserId> candidates) {
    PackedQueue queue = queues.getIfPresent(user);
    if (queue != null) {
      candidates.forEach(queue::remove);
    }
    return succeededFuture();
  }

  @Override
  public Future<Void> markSeen(UserId user, List<UserId> candidates) {
    SeenSet seen = seenSets.getIfPresent(user);
    if (seen != null) {
      candidates.forEach(seen::add);
    }
    return dequeue(user, candidates);
  }

  @Override
  public Future<Optional<SeenSet>> seenSet(UserId user) {
    return succeededFuture(Optional.ofNullable(seenSets.getIfPresent(user)));
  }

  @Override
  public Future<Void> putSeenSet(UserId user, SeenSet seen) {
    seenSets.put(user, seen);
    return succeededFuture();
  }

  /** Two longs a person: less than half the memory of a list of ids. */
  private static final class PackedQueue {
    private long[] words = {};
    private int start;

    synchronized List<UserId> toList() {
      List<UserId> ids = new ArrayList<>((words.length - start) / 2);
      for (int i = start; i < words.length; i += 2) {
        ids.add(new UserId(words[i], words[i + 1]));
      }
      return ids;
    }

    synchronized void addAbsent(List<UserId> candidates) {
      Set<UserId> all = new LinkedHashSet<>(toList());
      all.addAll(candidates);
      words = new long[2 * Math.min(MAX_QUEUE, all.size())];
      start = 0;
      Iterator<UserId> ids = all.iterator();
      for (int i = 0; i < words.length; i += 2) {
        UserId id = ids.next();
        words[i] = id.high();
        words[i + 1] = id.low();
      }
    }

    // Closes the gap from the top, since that is where people swipe.
    synchronized void remove(UserId id) {
      for (int i = start; i < words.length; i += 2) {
        if (words[i] == id.high() && words[i + 1] == id.low()) {
          System.arraycopy(words, start, words, start + 2, i - start);
          start += 2;
          return;
        }
      }
    }
  }
}
