package kindling.account;

import kindling.core.UserId;
import org.jspecify.annotations.Nullable;

/**
 * How a person signs in.
 *
 * @param externalId their id in the operator's own sign-in system
 */
public record Account(UserId id, @Nullable Email email, @Nullable String externalId) {}
