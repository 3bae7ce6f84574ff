package kindling.photo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static kindling.photo.Pictures.BLUE;
import static kindling.photo.Pictures.GREEN;
import static kindling.photo.Pictures.RED;
import static kindling.photo.Pictures.YELLOW;
import static kindling.photo.Pictures.assertColour;
import static kindling.photo.Pictures.assertQuadrants;
import static kindling.photo.Pictures.encode;
import static kindling.photo.Pictures.quadrants;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import io.vertx.core.buffer.Buffer;
import java.awt.Color;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.stream.ImageInputStream;
import kindling.core.Code;
import kindling.core.Refusal;
import kindling.testing.Async;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What becomes of each kind of file. */
class DarkroomTest {
  private static final Darkroom DARKROOM = new Darkroom(Async.VERTX, 2, 100 << 20, new Libheif(""));
  private static final byte[] JPEG = encode(quadrants(64, 48), "jpeg");
  private static final byte[] PNG = encode(quadrants(64, 48), "png");
  private static final byte[] SRGB = ICC_Profile.getInstance(ColorSpace.CS_sRGB).getData();

  @TempDir Path spool;

  static List<byte[]> everyFormat() throws Exception {
    return List.of(
        JPEG,
        Pictures.progressiveJpeg(quadrants(64, 48)),
        PNG,
        Pictures.lossyWebp(),
        Pictures.losslessWebp(),
        Pictures.heic(PNG, "png"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("everyFormat")
  void keepsColoursAndNeverEnlarges(byte[] file) throws IOException {
    BufferedImage card = card(file);
    assertQuadrants(card, RED, GREEN, BLUE, YELLOW);
    assertThat(List.of(card.getWidth(), card.getHeight())).containsExactly(64, 48);
  }

  @ParameterizedTest
  @CsvSource({"3000, 4500, 960, 1440, 267, 400", "9000, 2, 1440, 1, 400, 1", "1, 1, 1, 1, 1, 1"})
  void shrinksToACardAndAThumbnail(
      int width, int height, int cardWidth, int cardHeight, int smallWidth, int smallHeight)
      throws IOException {
    Prints prints = develop(encode(quadrants(width, height), "jpeg"));
    BufferedImage card = print(prints, Rendition.CARD);
    BufferedImage small = print(prints, Rendition.THUMBNAIL);
    assertThat(List.of(prints.width(), prints.height())).containsExactly(cardWidth, cardHeight);
    assertThat(List.of(card.getWidth(), card.getHeight(), small.getWidth(), small.getHeight()))
        .containsExactly(cardWidth, cardHeight, smallWidth, smallHeight);
  }

  /** The digits say which stored quadrant belongs in each corner, in reading order. */
  @ParameterizedTest
  @CsvSource({
    "1, 0123", "2, 1032", "3, 3210", "4, 2301", "5, 0213", "6, 2031", "7, 3120", "8, 1302"
  })
  void turnsEveryFormatUpright(int orientation, String corners) throws IOException {
    List<Color> stored = List.of(RED, GREEN, BLUE, YELLOW);
    Color[] expected = corners.chars().mapToObj(c -> stored.get(c - '0')).toArray(Color[]::new);
    byte[] exif = Markup.exif(orientation);
    for (byte[] file :
        List.of(
            Markup.jpegWithExif(JPEG, exif),
            Markup.pngWith(PNG, "eXIf", exif),
            Markup.webpWith(Pictures.lossyWebp(), SRGB, exif))) {
      BufferedImage card = card(file);
      assertQuadrants(card, expected);
      assertThat(card.getWidth()).isEqualTo(orientation < 5 ? 64 : 48);
    }
  }

  @Test
  void turnsAHeicOnlyOnce() throws Exception {
    byte[] sideways = Markup.jpegWithExif(encode(quadrants(128, 96), "jpeg"), Markup.exif(6));
    byte[] heic = Pictures.heic(sideways, "jpg");
    // An iPhone says it twice, in EXIF and in a box. Older encoders leave out the box, so one that
    // nothing needs is made into it.
    if (Bytes.indexOf(heic, Markup.ascii("irot")) < 0) {
      ByteBuffer.wrap(heic).put(Bytes.indexOf(heic, Markup.ascii("pixi")), Markup.ascii("irot\3"));
    }
    assertQuadrants(card(heic), BLUE, RED, YELLOW, GREEN);
  }

  @Test
  void convertsDisplayP3ToSrgb() throws Exception {
    byte[] p3 = Markup.displayP3();
    for (byte[] file :
        List.of(
            Markup.jpegWithProfile(JPEG, p3),
            Markup.pngWithProfile(PNG, p3),
            Markup.webpWith(Pictures.lossyWebp(), p3, Markup.exif(1)),
            Markup.webpWith(Pictures.losslessWebp(), p3, Markup.exif(1)),
            Pictures.heic(Markup.pngWithProfile(PNG, p3), "png"))) {
      assertColour(card(file), 0, new Color(218, 24, 40), 7);
    }
  }

  @Test
  void keepsGreyAsBrightAsItWas() throws IOException {
    BufferedImage grey = Pictures.filled(greyType(8, DataBuffer.TYPE_BYTE), 100);
    ImageTypeSpecifier withAlpha =
        ImageTypeSpecifier.createGrayscale(8, DataBuffer.TYPE_BYTE, false, false);
    for (byte[] file :
        List.of(
            encode(grey, "jpeg"),
            Markup.jpegWithProfile(encode(grey, "jpeg"), Markup.greyGamma22()),
            encode(grey, "png"),
            Markup.pngWithProfile(encode(grey, "png"), Markup.greyGamma22()),
            encode(Pictures.filled(greyType(16, DataBuffer.TYPE_USHORT), 100 * 257), "png"),
            encode(Pictures.filled(withAlpha, 100, 255), "png"))) {
      assertColour(card(file), 0, new Color(100, 100, 100), 3);
    }
  }

  @Test
  void readsCmykAndSixteenBits() throws IOException {
    // Loosely, since untagged inks are read with the system's CMYK profile where it has one.
    assertColour(card(Pictures.cmykJpeg(0, 255, 255, 0)), 0, new Color(235, 20, 20), 30);
    ImageTypeSpecifier deep =
        ImageTypeSpecifier.createInterleaved(
            ColorSpace.getInstance(ColorSpace.CS_sRGB),
            new int[] {0, 1, 2},
            DataBuffer.TYPE_USHORT,
            false,
            false);
    assertColour(card(encode(Pictures.filled(deep, 0xc8c8, 0x3232, 0x3232), "png")), 0, RED, 3);
  }

  @Test
  void showsWhiteThroughTransparency() throws Exception {
    BufferedImage image = new BufferedImage(64, 64, BufferedImage.TYPE_INT_ARGB);
    byte[] png = encode(Pictures.paint(image, new Color(0, true), GREEN, BLUE, YELLOW), "png");
    for (byte[] file : List.of(png, Pictures.transparentWebp(), Pictures.heic(png, "png"))) {
      assertQuadrants(card(file), Color.WHITE, GREEN, BLUE, YELLOW);
    }
  }

  @Test
  void keepsNoMetadata() throws Exception {
    byte[] tagged =
        Markup.jpegWithProfile(Markup.jpegWithExif(JPEG, Markup.exif(1)), Markup.displayP3());
    for (byte[] file : List.of(tagged, Pictures.heic(tagged, "jpg"))) {
      assertThat(new String(file, ISO_8859_1)).contains(Markup.PLACE);
      for (Buffer jpeg : develop(file).jpegs().values()) {
        ImageInputStream in =
            ImageIO.createImageInputStream(new ByteArrayInputStream(jpeg.getBytes()));
        assertThat(JPEGSegmentUtil.readSegments(in, JPEGSegmentUtil.APP_SEGMENTS))
            .extracting(JPEGSegment::identifier)
            .containsExactly("JFIF");
        assertThat(jpeg.toString(ISO_8859_1)).doesNotContain(Markup.PLACE);
      }
    }
  }

  @Test
  void ignoresBrokenMetadata() throws IOException {
    byte[] junk = Markup.ascii("MM\0*\177 not really");
    for (byte[] file :
        List.of(
            Markup.jpegWithExif(JPEG, junk),
            Markup.jpegWithExif(JPEG, Markup.exif(9)),
            Markup.jpegWithProfile(JPEG, junk),
            Markup.pngWithProfile(PNG, junk))) {
      assertQuadrants(card(file), RED, GREEN, BLUE, YELLOW);
    }
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("everyFormat")
  void refusesAFileThatWasCutShort(byte[] file) {
    for (int length : List.of(14, file.length / 2, file.length - 20)) {
      assertRefused(Arrays.copyOf(file, length), Code.UNSUPPORTED_IMAGE, "damaged or cut short");
    }
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("everyFormat")
  void corruptionGivesAPhotoOrARefusal(byte[] file) throws IOException {
    Random random = new Random(7);
    for (int round = 0; round < 25; round++) {
      byte[] corrupt = file.clone();
      corrupt[random.nextInt(file.length)] = (byte) random.nextInt();
      try {
        assertThat(card(corrupt)).isNotNull();
      } catch (Refusal refusal) {
        assertThat(refusal.code()).isIn(Code.UNSUPPORTED_IMAGE, Code.TOO_LARGE);
      }
    }
  }

  @Test
  void refusesTooManyPixelsFromTheHeaderAlone() throws Exception {
    byte[] png = PNG.clone();
    ByteBuffer.wrap(png).putInt(16, 11_000).putInt(20, 10_001);
    byte[] strip = PNG.clone();
    ByteBuffer.wrap(strip).putInt(16, 100_000_000).putInt(20, 1);
    byte[] jpeg = JPEG.clone();
    ByteBuffer.wrap(jpeg)
        .putInt(Bytes.indexOf(jpeg, Markup.ascii("\377\300")) + 5, 11_000 << 16 | 10_001);
    byte[] heic = Pictures.heic(encode(quadrants(128, 128), "png"), "png");
    int size = Bytes.indexOf(heic, Markup.ascii("ispe")) + 8;
    ByteBuffer.wrap(heic).putInt(size, 11_000).putInt(size + 4, 10_001);
    for (byte[] file : List.of(png, strip, jpeg, heic, Pictures.plainWebp(11_000, 10_001))) {
      assertRefused(file, Code.TOO_LARGE, "110 megapixels");
    }
  }

  @Test
  void takesALosslessWebpOnlyIfItFitsInMemory() throws IOException {
    assertColour(card(Pictures.plainWebp(1600, 1200)), 0, RED, 3);
    assertRefused(Pictures.plainWebp(8000, 6000), Code.TOO_LARGE, "more memory");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("everyFormat")
  void givesUpAtTheDeadline(byte[] file) throws IOException {
    Path path = Files.write(spool.resolve("late"), file);
    assertThatThrownBy(() -> DARKROOM.develop(path, Deadline.after(Duration.ZERO)))
        .hasMessageContaining("takes too long");
  }

  private static ImageTypeSpecifier greyType(int bits, int dataType) {
    return ImageTypeSpecifier.createGrayscale(bits, dataType, false);
  }

  private void assertRefused(byte[] file, Code code, String detail) {
    assertThatThrownBy(() -> develop(file))
        .hasMessageContaining(detail)
        .hasFieldOrPropertyWithValue("code", code);
  }

  private BufferedImage card(byte[] file) throws IOException {
    return print(develop(file), Rendition.CARD);
  }

  private static BufferedImage print(Prints prints, Rendition rendition) {
    return Pictures.decode(prints.jpegs().get(rendition).getBytes());
  }

  private Prints develop(byte[] file) throws IOException {
    Upload upload = new Upload(Files.createTempDirectory(spool, "upload"), "");
    Files.write(upload.body(), file);
    return Async.get(DARKROOM.develop(upload));
  }
}
