package kindling.deck;

import io.vertx.core.Future;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import kindling.core.UserId;
import kindling.profile.Listing;

/** Finds people who fit both ways. It is derived from profiles and may lag them by two seconds. */
public interface GeoIndex {
  /** The state of one person at one version of their profile; no listing means hidden. */
  record Entry(UserId id, long version, Optional<Listing> listing) {}

  /** Applies each entry unless a later version is known, so repeats and reordering are harmless. */
  Future<Void> put(List<Entry> entries);

  /**
   * The most recently active people who {@link Listing#fits fit} the viewer and are wanted, each
   * once. It pages past unwanted people, so fewer than {@code count} means that none are left.
   *
   * @param wanted cheap, and never called concurrently
   */
  Future<List<Candidate>> search(
      Listing viewer, LocalDate today, Predicate<UserId> wanted, int count);
}
