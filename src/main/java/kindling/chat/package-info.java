/** Conversations: messages numbered 1, 2, 3 with no gap, stored first and pushed second. */
package kindling.chat;
