package kindling.store.elastic;

import io.vertx.core.Future;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Predicate;
import kindling.core.Futures;
import kindling.core.UserId;
import kindling.deck.Candidate;
import kindling.deck.GeoIndex;
import kindling.profile.Listing;

/**
 * Searches the complete index, and is unavailable while there is none. An {@link IndexKeeper} sees
 * to it that there is.
 */
public final class ElasticGeoIndex implements GeoIndex {
  private final ElasticClient client;
  private final IndexLayout layout;
  private final Catalog catalog;

  public ElasticGeoIndex(ElasticClient client, IndexLayout layout) {
    this.client = client;
    this.layout = layout;
    this.catalog = new Catalog(client, layout);
  }

  /**
   * Writes to the index being built as well. The list is fetched anew each time: an index that is
   * not on it starts its scan later, and so finds these entries' profiles in the record.
   */
  @Override
  public Future<Void> put(List<Entry> entries) {
    return catalog
        .list()
        .map(all -> all.stream().filter(index -> index.role() != Catalog.Role.RETIRED).toList())
        .compose(
            live -> Futures.all(live, index -> new IndexWriter(client, index.feed()).put(entries)))
        .mapEmpty();
  }

  @Override
  public Future<List<Candidate>> search(
      Listing viewer, LocalDate today, Predicate<UserId> wanted, int count) {
    return new Search(client, layout.name(), viewer, today, wanted, count).run();
  }
}
