package kindling.account;

import com.google.common.hash.HashCode;
import java.time.Instant;
import java.util.UUID;
import kindling.core.UserId;

/**
 * One signed-in device.
 *
 * @param generation how often the refresh token has been replaced
 * @param tokenHash SHA-256 of the current refresh token
 */
public record Session(
    UUID id,
    UserId user,
    int generation,
    HashCode tokenHash,
    Instant refreshedAt,
    Instant expiresAt) {}
