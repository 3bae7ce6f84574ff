package kindling.demo;

import static kindling.demo.Pen.box;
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

/** A person from the chest up, with the eyes level with the origin. */
final class Portrait {
  private enum Outfit {
    T_SHIRT,
    STRIPES,
    ROLL_NECK,
    SHIRT,
    JACKET,
    DOTS
  }

  private static final Shape SLIM =
      symmetric("M0,40 L17,40 L17,74 C18,90 40,93 62,100 C90,109 96,140 106,290 L0,290Z");
  private static final Shape BROAD =
      symmetric("M0,40 L23,40 L23,72 C26,86 50,90 74,98 C104,108 110,140 120,290 L0,290Z");

  private final Look look;
  private final Random random;
  private final Shape body;
  private final int neck;

  Portrait(Look look, Random random) {
    this.look = look;
    this.random = random;
    this.body = look.broad() ? BROAD : SLIM;
    this.neck = look.broad() ? 23 : 17;
  }

  void draw(Pen upright, Color cloth, boolean sunny) {
    Pen pen = random.nextBoolean() ? upright : upright.flipped();
    Pen head = pen.at(0, 55).turned(random.nextInt(13) - 6).at(0, -55);
    look.hairstyle().drawBehind(head, look);
    pen.fill(look.skin(), overlap(body, box(-44, 0, 88, 150, 0)));
    pen.fill(look.skinShade(0.2), overlap(body, oval(-5, 48, 33, look.broad() ? 34 : 30)));
    dress(pen, pick(List.of(Outfit.values()), random), cloth);
    new Face(look, random).draw(head, sunny);
  }

  private void dress(Pen pen, Outfit outfit, Color cloth) {
    boolean scooped = look.madeUp() && outfit != Outfit.SHIRT && outfit != Outfit.ROLL_NECK;
    Shape opening = scooped ? oval(0, 82, 36, 42) : oval(0, 76, neck + 8, 29);
    Shape top = minus(overlap(body, box(-150, 76, 300, 300, 0)), opening);
    pen.fill(outfit == Outfit.STRIPES || outfit == Outfit.JACKET ? Palette.CREAM : cloth, top);
    switch (outfit) {
      case T_SHIRT -> pen.fill(Palette.shade(cloth, 0.2), overlap(top, stroke(10, opening)));
      case STRIPES -> stripes(pen, top, cloth);
      case ROLL_NECK -> rollNeck(pen, cloth);
      case SHIRT -> collar(pen, cloth);
      case JACKET -> jacket(pen, top, cloth);
      case DOTS -> dots(pen, top);
    }
    if (scooped) {
      pen.line(Palette.GOLD, 1.2, "M-19,82 C-16,112 16,112 19,82");
      pen.dot(Palette.GOLD, 0, 107, 3.2);
    }
    for (Pen side : pen.sides()) {
      side.at(look.broad() ? 12 : 0, 0)
          .fill(faint(Palette.INK, 0.2), "M64,156 Q66,220 62,290 L72,290 Q70,210 64,156Z");
    }
    pen.fill(faint(Palette.INK, 0.1), overlap(top, minus(body, moved(body, 11, 0))));
  }

  private static void stripes(Pen pen, Shape top, Color cloth) {
    for (int y = 98; y < 290; y += 17) {
      pen.fill(cloth, overlap(top, moved(stroke(7, path("M-130,0 Q0,18 130,0")), 0, y)));
    }
  }

  private static void dots(Pen pen, Shape top) {
    for (int row = 0; row < 11; row++) {
      for (int x = -120 + row % 2 * 12; x < 120; x += 24) {
        pen.fill(faint(Palette.CREAM, 0.85), overlap(oval(x, 100 + row * 18, 2.6, 2.6), top));
      }
    }
  }

  private void rollNeck(Pen pen, Color cloth) {
    pen.fill(cloth, overlap(body, box(-50, 80, 100, 40, 0)));
    pen.fill(Palette.shade(cloth, 0.16), box(-neck - 5, 64, 2 * neck + 10, 33, 10));
    for (int x = -neck + 3; x < neck; x += 7) {
      pen.at(x, 0).line(Palette.shade(cloth, 0.3), 1, "M0,72 L0,92");
    }
  }

  private void collar(Pen pen, Color cloth) {
    pen.fill(look.skin(), "M-17,96 L17,96 L0,122Z");
    pen.line(Palette.shade(cloth, 0.25), 1.4, "M0,122 L0,290");
    for (Pen side : pen.sides()) {
      Shape wing =
          path(
              look.broad()
                  ? "M23,74 Q23,100 0,121 L16,113 L29,123 Q45,98 32,81Z"
                  : "M17,74 Q17,100 0,121 L14,113 L26,122 Q39,98 26,83Z");
      side.fill(Palette.shade(cloth, 0.25), moved(wing, 0.5, 3));
      side.fill(mix(cloth, Palette.CREAM, 0.22), wing);
    }
    for (int y = 140; y < 290; y += 27) {
      pen.dot(Palette.CREAM, 5, y, 2.1);
    }
  }

  private static void jacket(Pen pen, Shape top, Color cloth) {
    for (Pen side : pen.sides()) {
      side.fill(cloth, overlap(top, path("M28,70 C38,130 24,190 28,290 L150,290 L150,70Z")));
      side.fill(
          Palette.shade(cloth, 0.22),
          "M29,84 L44,88 L60,118 L49,124 L57,135 L28,190 Q33,130 29,84Z");
    }
  }
}
