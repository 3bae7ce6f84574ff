package kindling.store.elastic;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import kindling.core.Chore;
import kindling.core.Code;
import kindling.core.Futures;
import kindling.core.Refusal;
import kindling.deck.GeoIndex.Entry;
import kindling.store.elastic.Catalog.Index;
import kindling.store.elastic.Catalog.Role;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Builds an index when there is none or when asked, and clears away old ones. Every pod has one.
 */
public final class IndexKeeper {
  /** How often to {@link #tend}. */
  public static final Duration PAUSE = Duration.ofSeconds(1);

  // Long enough for a builder's hiccup, and for calls to a replaced index to finish.
  static final int IDLE_ROUNDS = 15;

  private static final Logger LOG = LoggerFactory.getLogger(IndexKeeper.class);
  private static final int ATTEMPTS_PER_CHUNK = 4;

  /** The record. */
  public interface Source {
    /** Hands over everyone's entry, as of this call or later, a chunk at a time. */
    Future<Void> scan(Function<List<Entry>, Future<Void>> consumer);
  }

  private record Watch(long touches, int idleRounds) {}

  private final Vertx vertx;
  private final ElasticClient client;
  private final Catalog catalog;
  private final Source source;
  private final AtomicReference<@Nullable Index> building = new AtomicReference<>();
  private final Map<Index, Watch> watched = new ConcurrentHashMap<>();
  private volatile boolean serving;

  public IndexKeeper(Vertx vertx, ElasticClient client, IndexLayout layout, Source source) {
    this.vertx = vertx;
    this.client = client;
    this.catalog = new Catalog(client, layout);
    this.source = source;
  }

  /** Whether a complete index could be reached, when last looked at. */
  public boolean isServing() {
    return serving && client.isReachable();
  }

  /** Fails, with the reason, if Elasticsearch cannot be used. */
  public Future<Void> check() {
    return catalog.probe().mapEmpty();
  }

  /** One round of upkeep, which is also what notices an outage and its end. */
  public Future<Void> tend() {
    return catalog
        .probe()
        .recover(down -> failedFuture(ElasticClient.unavailable()))
        .compose(this::tend);
  }

  /**
   * Fills a new index from the record and swaps it in. The old one serves until then, and changes
   * made meanwhile reach both. Fails if a build is under way anywhere.
   */
  public Future<Void> rebuild() {
    Index index = catalog.nameNext();
    if (!building.compareAndSet(null, index)) {
      return failedFuture(alreadyBuilding());
    }
    return catalog
        .create(index)
        .recover(this::explain)
        .compose(created -> build(index))
        .andThen(done -> building.set(null));
  }

  private Future<Void> tend(List<Index> indexes) {
    serving = any(indexes, Role.SERVING);
    if (!serving && !any(indexes, Role.BUILDING)) {
      rebuild().onFailure(failure -> Chore.report("Building the search index", failure));
    }
    watched.keySet().retainAll(indexes);
    return Futures.all(indexes, this::tend).mapEmpty();
  }

  private Future<Void> tend(Index index) {
    if (index.role() == Role.SERVING) {
      return succeededFuture();
    }
    if (index.equals(building.get())) {
      return catalog.touch(index);
    }
    return catalog
        .touches(index)
        .compose(touches -> isIdle(index, touches) ? catalog.discard(index) : succeededFuture());
  }

  private boolean isIdle(Index index, long touches) {
    Watch before = watched.get(index);
    int rounds = before != null && before.touches() == touches ? before.idleRounds() + 1 : 0;
    watched.put(index, new Watch(touches, rounds));
    return rounds >= IDLE_ROUNDS;
  }

  private Future<Void> build(Index index) {
    LOG.info("Building the search index {}", index.name());
    IndexWriter writer = new IndexWriter(client, index.feed());
    return Futures.attempt(() -> source.scan(chunk -> write(writer, chunk, ATTEMPTS_PER_CHUNK)))
        .compose(filled -> catalog.publish(index))
        .onSuccess(
            published -> {
              serving = true;
              LOG.info("The search index {} is serving", index.name());
            })
        .recover(
            failure -> {
              LOG.warn("Gave up building the search index {}", index.name());
              return catalog.discard(index).transform(discarded -> failedFuture(failure));
            });
  }

  // One busy moment should not cost an hour's scan.
  private Future<Void> write(IndexWriter writer, List<Entry> chunk, int attemptsLeft) {
    return writer
        .put(chunk)
        .recover(
            failure ->
                failure instanceof Refusal && attemptsLeft > 1
                    ? vertx
                        .timer(PAUSE.toMillis())
                        .compose(later -> write(writer, chunk, attemptsLeft - 1))
                    : failedFuture(failure));
  }

  private Future<Void> explain(Throwable notCreated) {
    return catalog
        .list()
        .compose(
            indexes -> failedFuture(any(indexes, Role.BUILDING) ? alreadyBuilding() : notCreated));
  }

  private static boolean any(List<Index> indexes, Role role) {
    return indexes.stream().anyMatch(index -> index.role() == role);
  }

  private static Refusal alreadyBuilding() {
    return new Refusal(Code.UNAVAILABLE, "the search index is already being built", PAUSE);
  }
}
