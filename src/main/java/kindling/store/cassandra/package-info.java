/** Cassandra: a cluster's record of swipes, pairs, messages and blocks. */
package kindling.store.cassandra;
