package kindling.photo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import javax.imageio.IIOException;
import javax.imageio.stream.ImageInputStream;

/**
 * The chunks of a PNG or WebP file. The readers' own metadata will not do: the PNG reader inflates
 * text chunks without limit, and the WebP reader leaves EXIF out.
 */
final class Chunks {
  private static final int MAX_KINDS = 64;
  private static final int MAX_READ_BYTES = 1024 * 1024;

  private record Span(long start, long length) {}

  private final ImageInputStream in;
  private final Map<String, Span> firstOfKind = new HashMap<>();

  private Chunks(ImageInputStream in) {
    this.in = in;
  }

  /** Fails unless the file is complete. */
  static Chunks ofPng(ImageInputStream in) throws IOException {
    Chunks chunks = new Chunks(in);
    in.seek(8);
    while (!chunks.has("IEND")) {
      long length = in.readUnsignedInt();
      chunks.pass(chunks.readKind(), length, Integer.BYTES);
    }
    return chunks;
  }

  /** Fails unless the file is complete. */
  static Chunks ofWebp(ImageInputStream in) throws IOException {
    Chunks chunks = new Chunks(in);
    in.setByteOrder(ByteOrder.LITTLE_ENDIAN);
    in.seek(4);
    long end = 8 + in.readUnsignedInt();
    in.seek(12);
    while (in.getStreamPosition() < end) {
      String kind = chunks.readKind();
      long length = in.readUnsignedInt();
      chunks.pass(kind, length, length % 2);
    }
    return chunks;
  }

  boolean has(String kind) {
    return firstOfKind.containsKey(kind);
  }

  /** The first megabyte of the first such chunk; nothing if there is none. */
  byte[] read(String kind) throws IOException {
    Span span = firstOfKind.getOrDefault(kind, new Span(0, 0));
    byte[] content = new byte[(int) Math.min(span.length(), MAX_READ_BYTES)];
    in.seek(span.start());
    in.readFully(content);
    return content;
  }

  private String readKind() throws IOException {
    byte[] kind = new byte[4];
    in.readFully(kind);
    return new String(kind, ISO_8859_1);
  }

  private void pass(String kind, long length, long trailer) throws IOException {
    long start = in.getStreamPosition();
    if (start + length > in.length() || firstOfKind.size() == MAX_KINDS) {
      throw new IIOException("Malformed chunks");
    }
    firstOfKind.putIfAbsent(kind, new Span(start, length));
    in.seek(start + length + trailer);
  }
}
