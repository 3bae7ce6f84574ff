package kindling.photo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Bytes;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** Adds metadata to test images. */
final class Markup {
  static final String PLACE = "Rua Secreta 12";

  private Markup() {}

  /** An orientation, and a GPS directory that names {@link #PLACE}. */
  static byte[] exif(int orientation) {
    ByteBuffer tiff = ByteBuffer.allocate(56 + PLACE.length());
    tiff.put(ascii("MM\0*")).putInt(8).putShort((short) 2);
    tiff.putInt(0x0112_0003).putInt(1).putInt(orientation << 16);
    tiff.putInt(0x8825_0004).putInt(1).putInt(38).putInt(0);
    tiff.putShort((short) 1).putInt(0x001C_0007).putInt(PLACE.length()).putInt(56).putInt(0);
    return tiff.put(ascii(PLACE)).array();
  }

  /** What iPhones embed: sRGB's curve with wider primaries. */
  static byte[] displayP3() {
    ICC_Profile profile = copyOf(ColorSpace.CS_sRGB);
    profile.setData(ICC_Profile.icSigRedColorantTag, xyz(0.51512, 0.24120, -0.00105));
    profile.setData(ICC_Profile.icSigGreenColorantTag, xyz(0.29198, 0.69225, 0.04189));
    profile.setData(ICC_Profile.icSigBlueColorantTag, xyz(0.15710, 0.06657, 0.78407));
    return profile.getData();
  }

  static byte[] greyGamma22() {
    ICC_Profile profile = copyOf(ColorSpace.CS_GRAY);
    profile.setData(ICC_Profile.icSigGrayTRCTag, ascii("curv\0\0\0\0\0\0\0\1\2\63"));
    return profile.getData();
  }

  static byte[] jpegWithExif(byte[] jpeg, byte[] exif) {
    return jpegWith(jpeg, 0xE1, Bytes.concat(ascii("Exif\0\0"), exif));
  }

  static byte[] jpegWithProfile(byte[] jpeg, byte[] profile) {
    return jpegWith(jpeg, 0xE2, Bytes.concat(ascii("ICC_PROFILE\0\1\1"), profile));
  }

  static byte[] jpegWith(byte[] jpeg, int marker, byte[] content) {
    ByteBuffer head = ByteBuffer.allocate(4).putInt((0xFF00 | marker) << 16 | (content.length + 2));
    return insert(jpeg, 2, Bytes.concat(head.array(), content));
  }

  static byte[] pngWithProfile(byte[] png, byte[] profile) throws IOException {
    ByteArrayOutputStream chunk = new ByteArrayOutputStream();
    chunk.write(ascii("name\0\0"));
    try (OutputStream out = new DeflaterOutputStream(chunk)) {
      out.write(profile);
    }
    return pngWith(png, "iCCP", chunk.toByteArray());
  }

  static byte[] pngWith(byte[] png, String kind, byte[] content) {
    byte[] named = Bytes.concat(ascii(kind), content);
    CRC32 crc = new CRC32();
    crc.update(named);
    ByteBuffer chunk = ByteBuffer.allocate(named.length + 8);
    return insert(
        png, 33, chunk.putInt(content.length).put(named).putInt((int) crc.getValue()).array());
  }

  /** Rewrites a simple file of 64 by 48 pixels in the extended format. */
  static byte[] webpWith(byte[] webp, byte[] profile, byte[] exif) {
    byte[] features = {0x28, 0, 0, 0, 63, 0, 0, 47, 0, 0};
    return riff(
        "RIFF",
        Bytes.concat(
            ascii("WEBP"),
            riff("VP8X", features),
            riff("ICCP", profile),
            Arrays.copyOfRange(webp, 12, webp.length),
            riff("EXIF", exif)));
  }

  static byte[] ascii(String text) {
    return text.getBytes(ISO_8859_1);
  }

  private static byte[] riff(String kind, byte[] content) {
    return ByteBuffer.allocate(8 + content.length + content.length % 2)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(ascii(kind))
        .putInt(content.length)
        .put(content)
        .array();
  }

  private static ICC_Profile copyOf(int space) {
    return ICC_Profile.getInstance(ICC_Profile.getInstance(space).getData());
  }

  private static byte[] xyz(double... values) {
    ByteBuffer tag = ByteBuffer.allocate(20).put(ascii("XYZ \0\0\0\0"));
    Arrays.stream(values).forEach(value -> tag.putInt((int) Math.round(value * 65536)));
    return tag.array();
  }

  private static byte[] insert(byte[] file, int at, byte[] part) {
    return Bytes.concat(Arrays.copyOf(file, at), part, Arrays.copyOfRange(file, at, file.length));
  }
}
