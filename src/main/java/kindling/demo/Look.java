package kindling.demo;

import static kindling.demo.Pen.colours;
import static kindling.demo.Pen.mix;
import static kindling.demo.Population.pick;

import java.awt.Color;
import java.util.List;
import java.util.Random;

/** What stays the same from one picture of a person to the next. */
record Look(
    Color skin,
    Color hair,
    Hairstyle hairstyle,
    boolean broad,
    boolean madeUp,
    Beard beard,
    Glasses glasses,
    boolean freckles) {

  /** How someone presents. */
  enum Style {
    FEMININE,
    MASCULINE,
    ANDROGYNOUS;

    static Style of(String gender) {
      return switch (gender) {
        case "woman" -> FEMININE;
        case "man" -> MASCULINE;
        default -> ANDROGYNOUS;
      };
    }
  }

  enum Beard {
    NONE,
    STUBBLE,
    MOUSTACHE,
    FULL
  }

  enum Glasses {
    NONE,
    ROUND,
    SQUARE
  }

  // From light to dark.
  private static final List<Color> SKINS =
      colours(0xfcdcc6, 0xf7c9a8, 0xeeb78f, 0xdfa273, 0xc98a5b, 0xb07147, 0x955c3a, 0x7c4a30);
  private static final List<Color> DARK_HAIR = colours(0x1f1a24, 0x2b1b1a, 0x35201c);
  private static final List<Color> ANY_HAIR =
      colours(0x1f1a24, 0x3d2620, 0x5c3524, 0x7d4a2b, 0xb5502a, 0xd9a04f, 0x4a2c22);
  private static final List<Color> DYES = colours(0xd9578a, 0x5548a8, 0x247f8c);
  private static final Color SILVER = new Color(0xb9b7c2);

  static Look of(Style style, int age, Random random) {
    int tone = random.nextInt(SKINS.size());
    Color hair = pick(tone < 4 ? ANY_HAIR : DARK_HAIR, random);
    if (age > 48 + random.nextInt(15)) {
      hair = SILVER;
    } else if (style == Style.ANDROGYNOUS && random.nextBoolean()) {
      hair = pick(DYES, random);
    }
    return new Look(
        SKINS.get(tone),
        hair,
        pick(Hairstyle.choices(style, tone >= 5), random),
        style == Style.MASCULINE,
        style == Style.FEMININE,
        style == Style.MASCULINE
            ? pick(
                List.of(
                    Beard.NONE,
                    Beard.NONE,
                    Beard.STUBBLE,
                    Beard.STUBBLE,
                    Beard.MOUSTACHE,
                    Beard.FULL,
                    Beard.FULL),
                random)
            : Beard.NONE,
        random.nextInt(4) == 0
            ? pick(List.of(Glasses.ROUND, Glasses.SQUARE), random)
            : Glasses.NONE,
        tone < 5 && random.nextInt(4) == 0);
  }

  Color skinShade(double depth) {
    return mix(skin, new Color(0x6b2222), depth);
  }
}
