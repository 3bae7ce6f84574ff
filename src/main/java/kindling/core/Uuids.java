package kindling.core;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.UUID;

/** The two outer forms of a 128-bit id: canonical text, and sixteen bytes. */
public final class Uuids {
  private Uuids() {}

  /** Stricter than {@link UUID#fromString}, which also takes "1-2-3-4-5". */
  public static Optional<UUID> parse(String text) {
    try {
      return Optional.of(UUID.fromString(text)).filter(id -> id.toString().equals(text));
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  public static UUID read(ByteBuffer bytes) {
    return new UUID(bytes.getLong(), bytes.getLong());
  }

  /** A buffer that starts with the ids and has room for {@code extraBytes} more. */
  public static ByteBuffer write(int extraBytes, UUID... ids) {
    ByteBuffer bytes = ByteBuffer.allocate(16 * ids.length + extraBytes);
    for (UUID id : ids) {
      bytes.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
    }
    return bytes;
  }
}
