package kindling.demo;

import static kindling.demo.Pen.colours;
import static kindling.demo.Pen.mix;

import java.awt.Color;
import java.util.List;

/** Colours that go together. */
record Palette(Color wall, Color glow, Color accent, Color cloth, Color otherCloth) {
  static final Color INK = new Color(0x2a1c2b);
  static final Color CREAM = new Color(0xfff6e9);
  static final Color GOLD = new Color(0xf5bd4f);
  static final Color LEAF = new Color(0x2f7d62);

  static final List<Palette> ALL =
      List.of(
          of(0xff9478, 0xffd3b0, 0xe8604c, 0x1f4e5f, 0x2b2d52),
          of(0xffc857, 0xffe9ad, 0xf08a3c, 0x2d5d9f, 0xb83f3f),
          of(0x7fcbb8, 0xd5f2e0, 0x35917e, 0xe4572e, 0x28385e),
          of(0xb5a2ee, 0xe9dcff, 0x8168d1, 0xf2b134, 0x33295e),
          of(0x7db9ee, 0xd3ebff, 0x417fcb, 0xf0803c, 0x22345c),
          of(0xf7a8bb, 0xffe0df, 0xe06c8c, 0x27695a, 0x7a2848),
          of(0xb4cc8f, 0xecf3cd, 0x6b955a, 0xb9502f, 0x3d4a7a),
          of(0xeccba4, 0xfff0d9, 0xd58655, 0x4f6f46, 0x9c3d32),
          of(0x4fb0bd, 0xbdeae4, 0x23808f, 0xf6c445, 0xd9534f),
          of(0x8795e8, 0xffd2d0, 0x5a64c0, 0xef6f6c, 0x232a55));

  static Color shade(Color colour, double depth) {
    return mix(colour, INK, depth);
  }

  private static Palette of(int... rgb) {
    List<Color> all = colours(rgb);
    return new Palette(all.get(0), all.get(1), all.get(2), all.get(3), all.get(4));
  }
}
