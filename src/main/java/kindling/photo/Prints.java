package kindling.photo;

import com.google.common.hash.HashCode;
import io.vertx.core.buffer.Buffer;
import java.util.Map;

/**
 * All that is kept of an upload.
 *
 * @param source the digest of the uploaded file
 * @param width of the card rendition, as is the height
 */
record Prints(HashCode source, int width, int height, Map<Rendition, Buffer> jpegs) {}
