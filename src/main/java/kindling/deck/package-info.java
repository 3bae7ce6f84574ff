/**
 * Decks. The index, the seen-set and the queue only propose people; the record decides, at the
 * moment of serving.
 */
package kindling.deck;
