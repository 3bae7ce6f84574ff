/** Likes and passes, and the write-then-check rule that turns two likes into one match. */
package kindling.swipe;
