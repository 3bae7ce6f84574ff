/** What the pods of a cluster share but can afford to lose: decks, limits and hints for sockets. */
package kindling.store.redis;
