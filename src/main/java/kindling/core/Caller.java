package kindling.core;

import java.time.Instant;
import java.util.UUID;

/** Who an access token speaks for, and until when. */
public record Caller(UserId user, UUID session, Instant expiresAt) {}
