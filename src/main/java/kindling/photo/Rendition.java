package kindling.photo;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import net.coobird.thumbnailator.Thumbnails;

/** The sizes in which a photo is kept. Both are JPEGs in sRGB with no metadata. */
public enum Rendition {
  CARD("card.jpg", 1440),
  THUMBNAIL("thumbnail.jpg", 400);

  private final String fileName;
  private final int longestSide;

  Rendition(String fileName, int longestSide) {
    this.fileName = fileName;
    this.longestSide = longestSide;
  }

  static Optional<Rendition> named(String fileName) {
    return Stream.of(values()).filter(size -> size.fileName.equals(fileName)).findFirst();
  }

  public String fileName() {
    return fileName;
  }

  /** The JPEG of an sRGB image: shrunk to fit, never enlarged, white where it was transparent. */
  public byte[] print(BufferedImage image) throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    ImageWriteParam settings = writer.getDefaultWriteParam();
    settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    settings.setCompressionQuality(0.85f);
    ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(jpeg)) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(Colours.onWhite(fit(image)), null, null), settings);
    } finally {
      writer.dispose();
    }
    return jpeg.toByteArray();
  }

  BufferedImage fit(BufferedImage image) throws IOException {
    double scale =
        Math.min(1, (double) longestSide / Math.max(image.getWidth(), image.getHeight()));
    if (scale == 1) {
      return image;
    }
    return Thumbnails.of(image)
        .forceSize(scaled(image.getWidth(), scale), scaled(image.getHeight(), scale))
        .imageType(BufferedImage.TYPE_INT_ARGB)
        .asBufferedImage();
  }

  private static int scaled(int pixels, double scale) {
    return (int) Math.max(1, Math.round(pixels * scale));
  }
}
