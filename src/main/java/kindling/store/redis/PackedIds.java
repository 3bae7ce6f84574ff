package kindling.store.redis;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import kindling.core.UserId;
import kindling.core.Uuids;

/** Ids as sixteen bytes each, end to end. */
final class PackedIds {
  private PackedIds() {}

  static byte[] pack(List<UserId> ids) {
    return Uuids.write(0, ids.stream().map(UserId::uuid).toArray(UUID[]::new)).array();
  }

  /** Reads to the end of the buffer. */
  static List<UserId> unpack(ByteBuffer bytes) {
    List<UserId> ids = new ArrayList<>();
    while (bytes.hasRemaining()) {
      ids.add(UserId.of(Uuids.read(bytes)));
    }
    return ids;
  }
}
