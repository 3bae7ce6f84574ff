package kindling.photo;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.util.Optional;

/**
 * The bytes of photos. Every call is safe to repeat. A store that cannot answer fails with {@code
 * unavailable}, and a write that failed may still take effect.
 */
public interface BlobStore {
  /** Durable once acknowledged. Its readers are to wait for that. */
  Future<Void> put(PhotoKey photo, Rendition rendition, Buffer jpeg);

  Future<Optional<Buffer>> get(PhotoKey photo, Rendition rendition);

  /** Removes whatever exists of the photo, the remains of an interrupted write included. */
  Future<Void> delete(PhotoKey photo);
}
