package kindling.core;

import com.fasterxml.jackson.annotation.JsonValue;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;

/**
 * A place in a list ordered by time, then id, both descending. Neither changes once a row exists,
 * so paging meets each row once however the list grows meanwhile.
 */
public record Position(Instant time, UUID id) {
  /** Before every row. */
  public static final Position START =
      new Position(Instant.parse("9999-01-01T00:00:00Z"), new UUID(-1, -1));

  public static Optional<Position> fromCursor(String cursor) {
    if (!cursor.matches("[\\w-]{32}")) {
      return Optional.empty();
    }
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(cursor));
    UUID id = Uuids.read(bytes);
    Instant time = Instant.ofEpochMilli(bytes.getLong());
    return time.isAfter(Instant.EPOCH) && time.isBefore(START.time)
        ? Optional.of(new Position(time, id))
        : Optional.empty();
  }

  @JsonValue
  public String cursor() {
    return Base64.getUrlEncoder()
        .encodeToString(Uuids.write(Long.BYTES, id).putLong(time.toEpochMilli()).array());
  }
}
