package kindling.photo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import kindling.core.Code;
import kindling.core.Refusal;
import org.apache.commons.fileupload.FileUploadBase.FileUploadIOException;
import org.apache.commons.fileupload.MultipartStream;
import org.apache.commons.fileupload.ParameterParser;
import org.jspecify.annotations.Nullable;

/** A request's body on disk, in a folder that also takes whatever is made from it. */
record Upload(Path folder, String contentType) {
  static final long MAX_IMAGE_BYTES = 25 * 1024 * 1024;
  // Room for a form's boundaries and other fields.
  static final long MAX_BODY_BYTES = MAX_IMAGE_BYTES + 64 * 1024;

  // Longer than any header, and so than any boundary.
  private static final int BUFFER_BYTES = 16 * 1024;
  private static final Pattern FILE_PART =
      Pattern.compile("(?i);\\s*(filename\\*?=|name=\"?file\\b)");

  static Refusal tooLarge() {
    return new Refusal(Code.TOO_LARGE, "the image is larger than 25 MB");
  }

  Path body() {
    return folder.resolve("body");
  }

  /**
   * The first file of a multipart form, and otherwise the body, whatever it is labelled. Blocks.
   */
  Path image() throws IOException {
    String boundary = boundary();
    Path image =
        boundary == null || ImageFormat.detect(body()).isPresent() ? body() : firstFile(boundary);
    if (Files.size(image) == 0) {
      throw Refusal.invalid("body", "must hold an image");
    }
    if (Files.size(image) > MAX_IMAGE_BYTES) {
      throw tooLarge();
    }
    return image;
  }

  private @Nullable String boundary() {
    ParameterParser parser = new ParameterParser();
    parser.setLowerCaseNames(true);
    return parser.parse(contentType, ';').get("boundary");
  }

  private Path firstFile(String boundary) throws IOException {
    Path file = folder.resolve("file");
    try (InputStream in = Files.newInputStream(body());
        OutputStream out = Files.newOutputStream(file)) {
      MultipartStream parts =
          new MultipartStream(in, boundary.getBytes(ISO_8859_1), BUFFER_BYTES, null);
      parts.setPartHeaderSizeMax(4096);
      for (boolean more = parts.skipPreamble(); more; more = parts.readBoundary()) {
        if (FILE_PART.matcher(parts.readHeaders()).find()) {
          parts.readBodyData(out);
          return file;
        }
        parts.discardBodyData();
      }
    } catch (MultipartStream.MalformedStreamException | FileUploadIOException e) {
      throw Refusal.invalid("body", "is not a complete multipart form");
    }
    throw Refusal.invalid("body", "is a form with no file in it");
  }
}
