package kindling.store.local;

import static io.vertx.core.Future.succeededFuture;

import com.google.common.geometry.S2CellId;
import io.vertx.core.Future;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Predicate;
import kindling.core.UserId;
import kindling.deck.Candidate;
import kindling.deck.GeoIndex;
import kindling.profile.Listing;
import org.jspecify.annotations.Nullable;

/**
 * People in buckets of about 9 km, each ordered by activity. A search merges the buckets under its
 * circle from the most recent row down, so it stops early in a dense city.
 */
public final class LocalGeoIndex implements GeoIndex {
  private static final int BUCKET_LEVEL = 10;

  /** Where a person's row is. A hidden person keeps their version, to outrank late entries. */
  private record Whereabouts(long version, @Nullable Bucket bucket, long activeAt) {}

  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  // A cell's descendants are one range of ids, and no range crosses the sign bit.
  private final NavigableMap<Long, Bucket> buckets = new TreeMap<>();
  private final Map<UserId, Whereabouts> people = new HashMap<>();
  private final GenderBits genders = new GenderBits();

  @Override
  public Future<Void> put(List<Entry> entries) {
    lock.writeLock().lock();
    try {
      entries.forEach(this::put);
    } finally {
      lock.writeLock().unlock();
    }
    return succeededFuture();
  }

  @Override
  public Future<List<Candidate>> search(
      Listing viewer, LocalDate today, Predicate<UserId> wanted, int count) {
    Bucket.Query query = Bucket.Query.of(viewer, today, genders);
    List<S2CellId> covering =
        viewer.place().covering(viewer.preferences().maxDistanceKm(), BUCKET_LEVEL);
    lock.readLock().lock();
    try {
      return succeededFuture(merge(cursors(covering, query), wanted, count));
    } finally {
      lock.readLock().unlock();
    }
  }

  private void put(Entry entry) {
    Whereabouts old = people.get(entry.id());
    if (old != null && old.version() >= entry.version()) {
      return;
    }
    if (old != null && old.bucket() != null) {
      old.bucket().remove(entry.id(), old.activeAt());
    }
    people.put(
        entry.id(),
        entry
            .listing()
            .map(listing -> insert(listing, entry.version()))
            .orElseGet(() -> new Whereabouts(entry.version(), null, 0)));
  }

  private Whereabouts insert(Listing listing, long version) {
    Bucket bucket = buckets.computeIfAbsent(listing.place().parent(BUCKET_LEVEL), Bucket::new);
    bucket.insert(listing, genders);
    return new Whereabouts(version, bucket, listing.activeAt().toEpochMilli());
  }

  private Queue<Bucket.Cursor> cursors(List<S2CellId> covering, Bucket.Query query) {
    Queue<Bucket.Cursor> cursors =
        new PriorityQueue<>((one, other) -> Long.compare(other.activeAt(), one.activeAt()));
    for (S2CellId cell : covering) {
      for (Bucket bucket : buckets.subMap(cell.rangeMin().id(), cell.rangeMax().id()).values()) {
        if (bucket.mayMatch(query)) {
          cursors.add(bucket.new Cursor(query));
        }
      }
    }
    return cursors;
  }

  private static List<Candidate> merge(
      Queue<Bucket.Cursor> cursors, Predicate<UserId> wanted, int count) {
    List<Candidate> found = new ArrayList<>();
    while (found.size() < count && !cursors.isEmpty()) {
      Bucket.Cursor newest = cursors.remove();
      if (newest.accepts(wanted)) {
        found.add(newest.candidate());
      }
      if (newest.advance(wanted)) {
        cursors.add(newest);
      }
    }
    return found;
  }
}
