package kindling.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;

/** HMAC-SHA256 under the server's secret, with a separate key for each purpose. */
public final class Signer {
  private static final int SEAL_BYTES = 20;

  private final HashFunction hmac;

  public Signer(String secret, String purpose) {
    byte[] key = Hashing.hmacSha256(secret.getBytes(UTF_8)).hashString(purpose, UTF_8).asBytes();
    this.hmac = Hashing.hmacSha256(key);
  }

  public HashCode sign(String text) {
    return hmac.hashString(text, UTF_8);
  }

  /** URL-safe text that carries the payload readably, and that only this server can make. */
  public String seal(byte[] bytes) {
    byte[] sealed = Arrays.copyOf(bytes, bytes.length + SEAL_BYTES);
    hmac.hashBytes(bytes).writeBytesTo(sealed, bytes.length, SEAL_BYTES);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(sealed);
  }

  /** The payload, if {@link #seal} made exactly this text. */
  public Optional<ByteBuffer> open(String text) {
    byte[] sealed;
    try {
      sealed = Base64.getUrlDecoder().decode(text);
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
    byte[] payload = Arrays.copyOf(sealed, Math.max(0, sealed.length - SEAL_BYTES));
    return MessageDigest.isEqual(seal(payload).getBytes(UTF_8), text.getBytes(UTF_8))
        ? Optional.of(ByteBuffer.wrap(payload))
        : Optional.empty();
  }
}
