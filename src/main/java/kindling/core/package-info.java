/** The small vocabulary that every feature shares: ids, refusals, limits and the event bus. */
package kindling.core;
