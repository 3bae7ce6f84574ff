package kindling.store.cassandra;

import io.vertx.core.Future;
import kindling.match.Pair;

/** What makes up for Cassandra having no transaction across partitions. Calls may repeat. */
public interface PairLog {
  /** Once this succeeds, the closure will be handed to {@link CassandraBlockStore#complete}. */
  Future<Void> closing(Closure closure);

  /** Publishes that a pair is active. */
  Future<Void> matched(Pair pair);
}
