package kindling.photo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import kindling.core.Code;
import kindling.core.Refusal;

/** The formats that are accepted, known by their first bytes and never by a label. */
enum ImageFormat {
  JPEG("JPEG", "\\xFF\\xD8\\xFF"),
  PNG("PNG", "\\x89PNG\\r\\n\\x1A\\n"),
  WEBP("WebP", "RIFF....WEBP"),
  HEIC("HEIC", "....ftyp(hei[cxms]|hev[cx]|mif1)");

  private final String title;
  private final Pattern signature;

  ImageFormat(String title, String signature) {
    this.title = title;
    this.signature = Pattern.compile(signature, Pattern.DOTALL);
  }

  static ImageFormat of(Path file) throws IOException {
    return detect(file)
        .orElseThrow(
            () ->
                new Refusal(
                    Code.UNSUPPORTED_IMAGE, "the file is not a JPEG, PNG, WebP or HEIC image"));
  }

  static Optional<ImageFormat> detect(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(12), ISO_8859_1);
      return Stream.of(values())
          .filter(format -> format.signature.matcher(start).lookingAt())
          .findFirst();
    }
  }

  ImageReader newReader() {
    return ImageIO.getImageReadersByFormatName(name().toLowerCase(Locale.ROOT)).next();
  }

  Refusal damaged() {
    return new Refusal(Code.UNSUPPORTED_IMAGE, "the " + title + " file is damaged or cut short");
  }
}
