/**
 * What a competent team would write first: Vert.x and PostgreSQL, one prepared statement at a time,
 * on the product's tables. It is spared work that the product does, never given more: tokens cannot
 * be revoked, likes are not logged for a reconciler, and input is barely checked.
 */
package kindling.tools.bench.baseline;
