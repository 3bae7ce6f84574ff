package kindling.photo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Bytes;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.InflaterInputStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageInputStream;
import net.coobird.thumbnailator.util.exif.ExifUtils;
import net.coobird.thumbnailator.util.exif.Orientation;

/**
 * What a file says about its pixels that its reader would not act on.
 *
 * @param profile the colour profile of a PNG; the other formats' readers apply their own
 * @param decodesWhole whether the reader holds every pixel even when asked for fewer
 */
record Header(
    ImageFormat format,
    Orientation orientation,
    Optional<ICC_Profile> profile,
    boolean decodesWhole) {
  private static final byte[] EXIF_PREFIX = "Exif\0\0".getBytes(ISO_8859_1);
  private static final int MAX_PROFILE_BYTES = 1024 * 1024;

  static Header read(Path file, ImageFormat format) throws IOException {
    try (ImageInputStream in = ImageIO.createImageInputStream(file.toFile())) {
      return switch (format) {
        case JPEG -> ofJpeg(in);
        case PNG -> ofPng(Chunks.ofPng(in));
        case WEBP -> ofWebp(Chunks.ofWebp(in));
        case HEIC -> throw new IllegalArgumentException("libheif reads these");
      };
    }
  }

  Header upright() {
    return new Header(format, Orientation.TOP_LEFT, profile, decodesWhole);
  }

  private static Header ofJpeg(ImageInputStream in) throws IOException {
    List<JPEGSegment> exif = JPEGSegmentUtil.readSegments(in, JPEG.APP1, "Exif");
    Orientation orientation =
        orientationIn(exif.isEmpty() ? new byte[0] : exif.get(0).segmentData().readAllBytes());
    return new Header(ImageFormat.JPEG, orientation, Optional.empty(), false);
  }

  private static Header ofPng(Chunks chunks) throws IOException {
    return new Header(
        ImageFormat.PNG, orientationIn(chunks.read("eXIf")), profileIn(chunks.read("iCCP")), false);
  }

  private static Header ofWebp(Chunks chunks) throws IOException {
    boolean plainLossy = chunks.has("VP8 ") && !chunks.has("ALPH") && !chunks.has("VP8L");
    return new Header(
        ImageFormat.WEBP, orientationIn(chunks.read("EXIF")), Optional.empty(), !plainLossy);
  }

  /** Editors leave all sorts of broken EXIF behind, and viewers show such photos as they are. */
  private static Orientation orientationIn(byte[] exif) {
    boolean prefixed = Bytes.indexOf(exif, EXIF_PREFIX) == 0;
    try {
      return Objects.requireNonNullElse(
          ExifUtils.getOrientationFromExif(prefixed ? exif : Bytes.concat(EXIF_PREFIX, exif)),
          Orientation.TOP_LEFT);
    } catch (RuntimeException broken) {
      return Orientation.TOP_LEFT;
    }
  }

  /** The chunk is a name, a zero, a compression method and the deflated profile. */
  private static Optional<ICC_Profile> profileIn(byte[] chunk) {
    int start = Bytes.indexOf(chunk, (byte) 0) + 2;
    try (InputStream in =
        new InflaterInputStream(new ByteArrayInputStream(chunk, start, chunk.length - start))) {
      return Optional.of(ICC_Profile.getInstance(in.readNBytes(MAX_PROFILE_BYTES)))
          .filter(profile -> profile.getColorSpaceType() == ColorSpace.TYPE_RGB);
    } catch (IOException | IllegalArgumentException absentOrBroken) {
      return Optional.empty();
    }
  }
}
