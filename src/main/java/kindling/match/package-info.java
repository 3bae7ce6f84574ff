/** A pair of people goes absent → active → closed, or absent → closed, and never back. */
package kindling.match;
