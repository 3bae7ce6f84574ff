package kindling.photo;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.awt.image.ColorConvertOp;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.WritableRaster;

/** The steps from whatever a reader gives to opaque sRGB. */
final class Colours {
  private static final ColorSpace SRGB = ColorSpace.getInstance(ColorSpace.CS_sRGB);

  private Colours() {}

  /**
   * Java would take grey samples with alpha for linear light, and brighten them. This copies no
   * pixels.
   */
  static BufferedImage greyAsRgb(BufferedImage image) {
    ColorModel model = image.getColorModel();
    if (model.getColorSpace().getType() != ColorSpace.TYPE_GRAY || !model.hasAlpha()) {
      return image;
    }
    WritableRaster bands =
        image
            .getRaster()
            .createWritableChild(
                0, 0, image.getWidth(), image.getHeight(), 0, 0, new int[] {0, 0, 0, 1});
    ColorModel rgba =
        new ComponentColorModel(
            SRGB, true, false, Transparency.TRANSLUCENT, model.getTransferType());
    return new BufferedImage(rgba, bands, false, null);
  }

  static BufferedImage onWhite(BufferedImage image) {
    BufferedImage opaque =
        new BufferedImage(image.getWidth(), image.getHeight(), BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D graphics = opaque.createGraphics();
    graphics.drawImage(image, 0, 0, Color.WHITE, null);
    graphics.dispose();
    return opaque;
  }

  /** In place, for an opaque image whose samples are really in the given profile. */
  static void convertToSrgb(BufferedImage image, ICC_Profile profile) {
    ICC_Profile[] fromTo = {profile, ICC_Profile.getInstance(ColorSpace.CS_sRGB)};
    new ColorConvertOp(fromTo, null).filter(image.getRaster(), image.getRaster());
  }
}
