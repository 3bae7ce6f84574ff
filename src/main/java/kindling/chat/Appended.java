package kindling.chat;

import kindling.core.UserId;

/**
 * A message that is now in its conversation.
 *
 * @param repeat whether an earlier call with this {@code clientId} put it there
 */
public record Appended(Message message, UserId recipient, boolean repeat) {}
