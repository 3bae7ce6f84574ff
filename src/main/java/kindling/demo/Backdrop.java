package kindling.demo;

import static kindling.demo.Pen.box;
import static kindling.demo.Pen.faint;
import static kindling.demo.Pen.mix;
import static kindling.demo.Pen.stroke;

import java.awt.Color;
import java.awt.GradientPaint;

/** The wall behind a portrait, on a canvas of 300 by 400. */
enum Backdrop {
  SUN,
  ARCH,
  LEAVES,
  RIBBONS,
  TILES;

  void draw(Pen pen, Palette palette) {
    Color pale = mix(palette.wall(), palette.glow(), 0.45);
    pen.fill(new GradientPaint(0, 0, pale, 0, 330, palette.wall()), box(0, 0, 300, 400, 0));
    switch (this) {
      case SUN -> {
        pen.dot(faint(palette.glow(), 0.35), 150, 165, 152);
        pen.dot(palette.glow(), 150, 165, 120);
        sparkle(pen.at(256, 58));
        sparkle(pen.at(38, 96).scaled(0.6));
      }
      case ARCH -> {
        pen.fill(palette.glow(), box(38, 30, 224, 520, 112));
        pen.fill(faint(Palette.CREAM, 0.7), stroke(1.5, box(28, 20, 244, 540, 122)));
        sprig(pen.at(268, 350).turned(-2), palette.accent());
      }
      case LEAVES -> {
        pen.dot(palette.glow(), 205, 105, 82);
        sprig(pen.at(50, 330).turned(-12).scaled(1.35), palette.accent());
        sprig(
            pen.at(246, 350).turned(14).scaled(1.15), mix(palette.accent(), palette.wall(), 0.35));
      }
      case RIBBONS -> {
        pen.fill(palette.glow(), "M0,110 C70,40 170,120 300,30 L300,170 C200,250 90,160 0,250Z");
        pen.fill(faint(palette.accent(), 0.55), "M0,290 C90,200 200,290 300,210 L300,400 L0,400Z");
        sparkle(pen.at(42, 48).scaled(0.8));
      }
      case TILES -> tiles(pen, palette);
    }
  }

  /** A leafy stem, 150 high, that grows up from the origin. */
  static void sprig(Pen pen, Color colour) {
    String leaf = "M0,0 C-11,-10 -9,-28 0,-38 C9,-28 11,-10 0,0Z";
    pen.line(colour, 1.8, "M0,0 L0,-118");
    pen.at(0, -114).fill(colour, leaf);
    for (int y = -22; y > -115; y -= 27) {
      pen.at(0, y).sides().forEach(side -> side.turned(52).fill(colour, leaf));
    }
  }

  static void sparkle(Pen pen) {
    pen.fill(Palette.CREAM, "M0,-13 Q2,-2 13,0 Q2,2 0,13 Q-2,2 -13,0 Q-2,-2 0,-13Z");
  }

  private static void tiles(Pen pen, Palette palette) {
    for (int x = 30; x < 300; x += 60) {
      for (int y = 30; y < 430; y += 60) {
        Pen tile = pen.at(x, y);
        for (int degrees = 45; degrees < 360; degrees += 90) {
          tile.turned(degrees)
              .fill(faint(palette.glow(), 0.7), "M0,-4 Q-11,-17 0,-31 Q11,-17 0,-4Z");
        }
        tile.dot(faint(palette.accent(), 0.4), 30, 0, 3.5);
      }
    }
  }
}
