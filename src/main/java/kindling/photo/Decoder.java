package kindling.photo;

import com.google.common.math.IntMath;
import com.twelvemonkeys.imageio.util.ProgressListenerBase;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import kindling.core.Code;
import kindling.core.Refusal;
import net.coobird.thumbnailator.util.exif.ExifFilterUtils;

/** Decodes a file to an upright sRGB image of card size, within a share of the heap. Blocks. */
final class Decoder {
  private static final long MAX_PIXELS = 110_000_000;
  // Readers hold whole rows, so a thin strip could be few pixels and still too much.
  private static final int MAX_SIDE = 32_768;
  // Pixels beyond this are skipped while reading. What is left is still averaged, so it stays
  // smooth.
  private static final int MAX_DECODED_SIDE = 4096;
  // The decoded image and the scaler's copies of it.
  private static final int WORKING_BYTES_PER_PIXEL = 12;
  // The JPEG reader fills in what is missing with grey, and only warns.
  private static final Pattern CUT_SHORT = Pattern.compile("(?i)truncated file|premature end");

  private final int budgetMegabytes;
  private final Semaphore freeMegabytes;

  Decoder(long heapBytes) {
    this.budgetMegabytes = megabytes(heapBytes);
    this.freeMegabytes = new Semaphore(budgetMegabytes, true);
  }

  static void checkSize(long width, long height) {
    if (Math.max(width, height) > MAX_SIDE || width * height > MAX_PIXELS) {
      throw new Refusal(
          Code.TOO_LARGE,
          "the image is %d by %d pixels; the limits are 110 megapixels and %d a side"
              .formatted(width, height, MAX_SIDE));
    }
  }

  BufferedImage decode(Path file, Header header, Deadline deadline)
      throws IOException, InterruptedException {
    ImageReader reader = header.format().newReader();
    try (ImageInputStream in = ImageIO.createImageInputStream(file.toFile())) {
      reader.setInput(
          header.format() == ImageFormat.WEBP ? new WebpInput(in, deadline) : in, true, true);
      int width = reader.getWidth(0);
      int height = reader.getHeight(0);
      checkSize(width, height);
      int step = IntMath.divide(Math.max(width, height), MAX_DECODED_SIDE, RoundingMode.UP);
      int cost = costInMegabytes((long) width * height, step, header);
      if (!freeMegabytes.tryAcquire(cost, deadline.nanosLeft() / 2, TimeUnit.NANOSECONDS)) {
        throw Refusal.overloaded();
      }
      try {
        return finish(read(reader, step, deadline), header);
      } finally {
        freeMegabytes.release(cost);
      }
    } finally {
      reader.dispose();
    }
  }

  /** An image that might take the whole budget is decoded alone. */
  private int costInMegabytes(long pixels, int step, Header header) {
    int whole = header.decodesWhole() ? megabytes(pixels * 4) : 0;
    if (whole > budgetMegabytes) {
      throw new Refusal(
          Code.TOO_LARGE,
          "a lossless, transparent or animated WebP this large needs more memory than the server"
              + " has; send a JPEG");
    }
    long working = pixels / step / step * WORKING_BYTES_PER_PIXEL;
    return Math.min(budgetMegabytes, whole + megabytes(working));
  }

  private static BufferedImage read(ImageReader reader, int step, Deadline deadline)
      throws IOException {
    List<String> damage = new ArrayList<>();
    reader.addIIOReadWarningListener(
        (source, warning) -> {
          if (damage.isEmpty() && CUT_SHORT.matcher(warning).find()) {
            damage.add(warning);
          }
        });
    reader.addIIOReadProgressListener(
        new ProgressListenerBase() {
          @Override
          public void imageProgress(ImageReader source, float percentageDone) {
            deadline.check();
          }
        });
    ImageReadParam settings = reader.getDefaultReadParam();
    settings.setSourceSubsampling(step, step, 0, 0);
    BufferedImage image = reader.read(0, settings);
    if (!damage.isEmpty()) {
      throw new IIOException(damage.get(0));
    }
    return image;
  }

  /** Shrinks first, so that the costly steps see few pixels. */
  private static BufferedImage finish(BufferedImage decoded, Header header) throws IOException {
    BufferedImage card = Colours.onWhite(Rendition.CARD.fit(Colours.greyAsRgb(decoded)));
    header.profile().ifPresent(profile -> Colours.convertToSrgb(card, profile));
    return ExifFilterUtils.getFilterForOrientation(header.orientation()).apply(card);
  }

  private static int megabytes(long bytes) {
    return (int) (bytes >> 20);
  }
}
