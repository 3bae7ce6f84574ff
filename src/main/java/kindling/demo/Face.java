package kindling.demo;

import static kindling.demo.Pen.box;
import static kindling.demo.Pen.colours;
import static kindling.demo.Pen.faint;
import static kindling.demo.Pen.minus;
import static kindling.demo.Pen.mix;
import static kindling.demo.Pen.moved;
import static kindling.demo.Pen.oval;
import static kindling.demo.Pen.overlap;
import static kindling.demo.Pen.path;
import static kindling.demo.Pen.stroke;
import static kindling.demo.Pen.symmetric;
import static kindling.demo.Population.pick;

import java.awt.Color;
import java.awt.Shape;
import java.util.List;
import java.util.Random;

/** A head, with the eyes level with the origin. */
final class Face {
  private static final Shape SOFT =
      symmetric("M0,-62 C28,-62 46,-44 46,-12 C46,8 45,22 39,36 C31,53 14,64 0,64Z");
  private static final Shape BROAD =
      symmetric("M0,-62 C30,-62 47,-46 47,-14 C47,8 47,24 42,39 C36,54 20,68 0,68Z");
  private static final Shape BEARD =
      symmetric(
          "M0,27 C8,25 15,26 21,30 C33,30 42,18 43,-2 L47.5,-2 C49,20 48,36 42,50 C34,67 18,77 0,77Z");
  private static final Shape MOUSTACHE = symmetric("M0,27 C7,24 17,27 21,36 C14,37 5,35 0,32Z");
  private static final List<Color> LIPSTICKS = colours(0xc93a4a, 0xd9605f, 0xa8324f);
  private static final List<Color> FRAMES = colours(0x2a1c2b, 0x7a3b24, 0xc8922f);
  private static final Color ROSE = new Color(0xf0566a);

  private final Look look;
  private final Random random;

  Face(Look look, Random random) {
    this.look = look;
    this.random = random;
  }

  void draw(Pen pen, boolean sunny) {
    Shape outline = look.broad() ? BROAD : SOFT;
    for (Pen side : pen.sides()) {
      side.fill(look.skinShade(0.08), oval(47, 8, 7.5, 11));
      side.line(look.skinShade(0.3), 1.4, "M48,4 Q52,4 50,12");
    }
    pen.fill(look.skin(), outline);
    pen.fill(look.skinShade(0.1), minus(outline, moved(outline, 6, -2)));
    // Features a little off centre read as a turn of the head.
    Pen features = pen.at(2, 0);
    cheeks(features);
    beard(pen, outline);
    mouth(features);
    features.line(look.skinShade(0.36), 1.9, "M2,7 C4,13 8,18 5,21 Q2,23.5 -3,22");
    eyes(features);
    look.hairstyle().drawInFront(pen, look, outline);
    glasses(features, sunny);
    if (!look.broad() && random.nextInt(3) > 0) {
      Shape earring = random.nextBoolean() ? stroke(2, oval(48, 26, 6.5, 8.5)) : oval(48, 19, 3, 3);
      pen.sides().forEach(side -> side.fill(Palette.GOLD, earring));
    }
  }

  private void cheeks(Pen pen) {
    for (Pen side : pen.sides()) {
      side.fill(faint(ROSE, look.broad() ? 0.1 : 0.17), oval(27, 20, 9.5, 7));
      if (look.freckles()) {
        side.line(
            look.skinShade(0.35), 1.5, "M17,15 L17,15 M23,18 L23,18 M28,14 L28,14 M31,19 L31,19");
      }
    }
  }

  private void beard(Pen pen, Shape outline) {
    if (look.beard() == Look.Beard.FULL) {
      pen.fill(look.hair(), BEARD);
      pen.fill(look.skin(), "M-15,35 Q2,32 19,35 C20,56 -16,56 -15,35Z");
    } else if (look.beard() != Look.Beard.NONE) {
      pen.fill(faint(mix(look.hair(), look.skinShade(0.8), 0.4), 0.3), overlap(BEARD, outline));
    }
    if (look.beard() == Look.Beard.MOUSTACHE) {
      pen.at(2, -1).fill(look.hair(), MOUSTACHE);
    }
  }

  private void mouth(Pen pen) {
    Color lips =
        look.madeUp()
            ? mix(pick(LIPSTICKS, random), look.skinShade(0.6), 0.2)
            : look.skinShade(0.5);
    if (random.nextInt(5) < 3) {
      Shape open = path("M-14,36 Q0,38.5 14,36 C11,51 -11,51 -14,36Z");
      pen.fill(lips, stroke(look.madeUp() ? 4.6 : 1.4, open));
      pen.fill(new Color(0x5e1f2c), open);
      pen.fill(Color.WHITE, overlap(open, oval(0, 35, 19, 8.6)));
    } else if (look.madeUp()) {
      pen.fill(lips, symmetric("M0,35.5 C4,32 8,35 15,36 C11,44 6,47 0,47Z"));
      pen.line(Palette.shade(lips, 0.4), 1.2, "M-15,36 Q0,43 15,36");
    } else {
      pen.line(look.skinShade(0.7), 2.1, "M-13,38 Q1,47 14,37");
      pen.line(look.skinShade(0.22), 2, "M-4,48.5 Q0.5,50 5,48.5");
    }
  }

  private void eyes(Pen pen) {
    boolean laughing = random.nextInt(7) == 0;
    Shape eye = path("M11,2.5 C13,-5.5 25,-6.5 29,1 C25,6 16,6.5 11,2.5Z");
    for (Pen side : pen.sides()) {
      side.line(
          Palette.shade(look.hair(), 0.3),
          look.broad() ? 3.8 : 2.4,
          look.broad() ? "M11,-13 Q21,-17 31,-12.5" : "M12,-14 Q23,-19 32,-12.5");
      if (laughing) {
        side.line(Palette.INK, 2.3, "M12,2.5 Q20,-5.5 28,2.5");
        continue;
      }
      side.fill(Palette.CREAM, eye);
      side.fill(new Color(0x3a2420), overlap(eye, oval(19.6, 0.2, 5, 5.4)));
      side.line(Palette.INK, look.madeUp() ? 2.2 : 1.6, "M11,2.5 C13,-5.5 25,-6.5 29,1");
      if (look.madeUp()) {
        side.fill(Palette.INK, "M25,-3.5 Q29,-2 33.5,-4 Q32,1 28.5,2Z");
      }
    }
    if (!laughing) {
      pen.dot(Color.WHITE, 21.4, -1.2, 1.3);
      pen.dot(Color.WHITE, -17.8, -1.2, 1.3);
    }
  }

  private void glasses(Pen pen, boolean sunny) {
    if (look.glasses() == Look.Glasses.NONE && !sunny) {
      return;
    }
    boolean round = look.glasses() == Look.Glasses.ROUND;
    Shape lens = round ? oval(21, 2, 15, 14) : box(6, -9, 31, 23, 8);
    Color frame = pick(FRAMES, random);
    for (Pen side : pen.sides()) {
      side.fill(sunny ? new Color(0x33283f) : faint(Color.WHITE, 0.06), lens);
      side.fill(frame, stroke(round ? 1.8 : 2.5, lens));
      side.line(frame, 2, "M0,-2 Q4,-2 6,0 M37,-2 L44,-4");
    }
    if (sunny) {
      pen.line(faint(Color.WHITE, 0.3), 2, "M14,6 L22,-4 M-28,6 L-20,-4");
    }
  }
}
