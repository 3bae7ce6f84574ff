/** The geo index of a cluster, on Elasticsearch. It needs no scripts and no optional module. */
package kindling.store.elastic;
