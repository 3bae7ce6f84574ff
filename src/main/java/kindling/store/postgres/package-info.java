/** PostgreSQL: the record of everything in solo mode, and of accounts and profiles in a cluster. */
package kindling.store.postgres;
