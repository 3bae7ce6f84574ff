package kindling.photo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import kindling.testing.Scratch;

/** Makes test images. The standard one has four quadrants, each of its own colour. */
public final class Pictures {
  static final Color RED = new Color(0xc83232);
  static final Color GREEN = new Color(0x32a046);
  static final Color BLUE = new Color(0x3250c8);
  static final Color YELLOW = new Color(0xe6c83c);

  private Pictures() {}

  /** A different file for each number. */
  public static byte[] jpeg(int number) {
    return encode(quadrants(60 + number, 80), "jpeg");
  }

  static BufferedImage quadrants(int width, int height) {
    return paint(
        new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR), RED, GREEN, BLUE, YELLOW);
  }

  /** The colours go in reading order. */
  static BufferedImage paint(BufferedImage image, Color... colours) {
    Graphics2D graphics = image.createGraphics();
    int width = (image.getWidth() + 1) / 2;
    int height = (image.getHeight() + 1) / 2;
    for (int i = 0; i < 4; i++) {
      graphics.setColor(colours[i]);
      graphics.fillRect(i % 2 * width, i / 2 * height, width, height);
    }
    return image;
  }

  /** Every pixel has exactly these samples. */
  static BufferedImage filled(ImageTypeSpecifier type, int... samples) {
    BufferedImage image = type.createBufferedImage(64, 48);
    for (int i = 0; i < 64 * 48; i++) {
      image.getRaster().setPixel(i % 64, i / 64, samples);
    }
    return image;
  }

  static byte[] encode(BufferedImage image, String format) {
    return write(new IIOImage(image, null, null), format, settings -> {});
  }

  static byte[] progressiveJpeg(BufferedImage image) {
    return write(
        new IIOImage(image, null, null),
        "jpeg",
        settings -> settings.setProgressiveMode(ImageWriteParam.MODE_DEFAULT));
  }

  /** As Photoshop writes it: inverted, with Adobe's marker. */
  static byte[] cmykJpeg(int... inks) {
    int[] inverted = IntStream.of(inks).map(ink -> 255 - ink).toArray();
    Raster raster =
        filled(
                ImageTypeSpecifier.createFromBufferedImageType(BufferedImage.TYPE_4BYTE_ABGR),
                inverted)
            .getRaster();
    byte[] jpeg = write(new IIOImage(raster, null, null), "jpeg", settings -> {});
    return Markup.jpegWith(jpeg, 0xEE, "Adobe\0d\0\0\0\0\0".getBytes(ISO_8859_1));
  }

  /** 64 by 48 quadrants. Java has no WebP encoder, so these came from cwebp. */
  static byte[] lossyWebp() {
    return base64(
        "UklGRoIAAABXRUJQVlA4IHYAAACwBQCdASpAADAAPm0qkkWkIqGZXJQAQAbEoAx2naflf4Z6YD8M/xgr/wETkdWEdmPYMvoo"
            + "P4AA/u1M2CnbTvY2DYGvY+C4ty8VKfpi+eDfPBv+fVxdT/OtfpqfFQD8FBKT/fSoNObZu8Zvs/w+BhDhD+V2AAAA");
  }

  static byte[] losslessWebp() {
    return base64(
        "UklGRkYAAABXRUJQVlA4TDkAAAAvP8ALAB8gFED8bcIIoR2VQIAQqE+iDiEB0W2yyAzL5z/cCdgFRAIknvSkJ010YkT/J+BY"
            + "9G0Y9A0A");
  }

  /** Its first quadrant is transparent. */
  static byte[] transparentWebp() {
    return base64(
        "UklGRpgAAABXRUJQVlA4WAoAAAAQAAAAPwAALwAAQUxQSBYAAAABDzD/ERFCLJjMXzqD7oj+TwBUffsPVlA4IFwAAACQBQCd"
            + "ASpAADAAPo02lkelIqIhMr24AKARiUAaNy8fwD8Vdix4B+MADlfKgsNcu5Df8xaXYAD++5zam0iYGjcpfbujtyddbi0CchBX"
            + "ctF7c0RMQIyDGy4mwAAAAA==");
  }

  /** Lossless and all red. With one value in each channel, the pixels take no bits at all. */
  static byte[] plainWebp(int width, int height) {
    long codes = 0;
    int[] channels = {RED.getGreen(), RED.getRed(), RED.getBlue(), 255, 0};
    for (int i = 0; i < channels.length; i++) {
      codes |= ((long) channels[i] << 3 | 0b101) << (3 + 11 * i);
    }
    ByteBuffer webp = ByteBuffer.allocate(44).order(ByteOrder.LITTLE_ENDIAN);
    webp.put(Markup.ascii("RIFF")).putInt(36).put(Markup.ascii("WEBPVP8L")).putInt(24);
    return webp.put((byte) 0x2f).putInt((width - 1) | (height - 1) << 14).putLong(codes).array();
  }

  /** Converts a JPEG or PNG, with its EXIF and its colour profile. */
  static byte[] heic(byte[] source, String suffix) throws Exception {
    Path folder = Scratch.directory();
    Path input = Files.write(folder.resolve("source." + suffix), source);
    Path output = folder.resolve("result.heic");
    Process encoder =
        new ProcessBuilder("heif-enc", "-q", "90", input.toString(), "-o", output.toString())
            .redirectErrorStream(true)
            .start();
    String said = new String(encoder.getInputStream().readAllBytes(), UTF_8);
    assertThat(encoder.waitFor()).as("heif-enc (see bin/install-test-programs): " + said).isZero();
    return Files.readAllBytes(output);
  }

  public static BufferedImage decode(byte[] file) {
    try {
      return ImageIO.read(new ByteArrayInputStream(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void assertQuadrants(BufferedImage image, Color... expected) {
    for (int i = 0; i < 4; i++) {
      assertColour(image, i, expected[i], 7);
    }
  }

  static void assertColour(BufferedImage image, int quadrant, Color expected, int tolerance) {
    Color actual =
        new Color(
            image.getRGB(
                image.getWidth() * (1 + quadrant % 2 * 2) / 4,
                image.getHeight() * (1 + quadrant / 2 * 2) / 4));
    assertThat(
            List.of(
                actual.getRed() - expected.getRed(),
                actual.getGreen() - expected.getGreen(),
                actual.getBlue() - expected.getBlue()))
        .as("quadrant %d is %s, and should be %s", quadrant, actual, expected)
        .allMatch(difference -> Math.abs(difference) <= tolerance);
  }

  private static byte[] base64(String text) {
    return Base64.getDecoder().decode(text);
  }

  private static byte[] write(IIOImage image, String format, Consumer<ImageWriteParam> configure) {
    ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
    ImageWriteParam settings = writer.getDefaultWriteParam();
    configure.accept(settings);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
      writer.setOutput(out);
      writer.write(null, image, settings);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file.toByteArray();
  }
}
