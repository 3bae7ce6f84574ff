package kindling.store.elastic;

/**
 * How new indexes are made.
 *
 * @param name the alias that searches use; the names of the indexes behind it add a dot and an id
 * @param replicas as far as there are nodes to hold them
 */
public record IndexLayout(String name, int shards, int replicas) {}
