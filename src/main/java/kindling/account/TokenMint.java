package kindling.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import kindling.core.Caller;
import kindling.core.Signer;
import kindling.core.UserId;
import kindling.core.Uuids;

/**
 * The formats of access and refresh tokens. Both are sealed, so a forgery never reaches a store.
 */
final class TokenMint {
  private static final int SECRET_BYTES = 32;

  private final Signer access;
  private final Signer refresh;
  private final Signer succession;
  private final SecureRandom random = new SecureRandom();

  TokenMint(String secret) {
    this.access = new Signer(secret, "access token");
    this.refresh = new Signer(secret, "refresh token");
    this.succession = new Signer(secret, "next refresh token");
  }

  record RefreshToken(UUID session, int generation, String text) {
    HashCode hash() {
      return Hashing.sha256().hashString(text, UTF_8);
    }
  }

  String accessToken(Caller caller) {
    return access.seal(
        Uuids.write(Long.BYTES, caller.user().uuid(), caller.session())
            .putLong(caller.expiresAt().toEpochMilli())
            .array());
  }

  Optional<Caller> readAccessToken(String text) {
    return access
        .open(text)
        .map(
            bytes ->
                new Caller(
                    UserId.of(Uuids.read(bytes)),
                    Uuids.read(bytes),
                    Instant.ofEpochMilli(bytes.getLong())));
  }

  RefreshToken firstRefreshToken() {
    byte[] secret = new byte[SECRET_BYTES];
    random.nextBytes(secret);
    return refreshToken(UUID.randomUUID(), 0, secret);
  }

  /** Derived from the old token, so that a retry gets the same one although none is stored. */
  RefreshToken successorOf(RefreshToken old) {
    return refreshToken(old.session(), old.generation() + 1, succession.sign(old.text()).asBytes());
  }

  Optional<RefreshToken> readRefreshToken(String text) {
    return refresh
        .open(text)
        .map(bytes -> new RefreshToken(Uuids.read(bytes), bytes.getInt(), text));
  }

  private RefreshToken refreshToken(UUID session, int generation, byte[] secret) {
    byte[] payload =
        Uuids.write(Integer.BYTES + SECRET_BYTES, session).putInt(generation).put(secret).array();
    return new RefreshToken(session, generation, refresh.seal(payload));
  }
}
