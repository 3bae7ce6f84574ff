package kindling.demo;

import static kindling.demo.Pen.box;
import static kindling.demo.Pen.colours;
import static kindling.demo.Pen.faint;
import static kindling.demo.Pen.oval;
import static kindling.demo.Pen.overlap;
import static kindling.demo.Pen.path;
import static kindling.demo.Pen.stroke;
import static kindling.demo.Pen.symmetric;
import static kindling.demo.Pen.union;
import static kindling.demo.Population.pick;

import java.awt.Color;
import java.awt.Shape;
import java.util.List;
import java.util.Random;

/** Things to be fond of, on a canvas of 300 by 400. */
enum StillLife {
  CAT,
  COFFEE,
  RECORD;

  private static final List<Color> FURS = colours(0x33283f, 0xe58a3c, 0x77748a);

  void draw(Pen pen, Palette palette, Random random) {
    pen.fill(palette.wall(), box(0, 0, 300, 400, 0));
    switch (this) {
      case CAT -> catAtWindow(pen, palette, pick(FURS, random));
      case COFFEE -> coffee(pen, palette);
      case RECORD -> turntable(pen.at(150, 185).turned(-8), palette);
    }
  }

  private static void catAtWindow(Pen pen, Palette palette, Color fur) {
    Shape window = overlap(box(48, 40, 204, 400, 102), box(0, 0, 300, 284, 0));
    pen.fill(palette.glow(), window);
    pen.dot(Color.WHITE, 198, 104, 20);
    pen.fill(Palette.CREAM, stroke(7, window));
    pen.line(Palette.CREAM, 4, "M150,40 L150,284 M48,150 L252,150");
    pen.fill(Palette.CREAM, box(24, 282, 252, 13, 4));
    for (int degrees = -24; degrees <= 24; degrees += 24) {
      Backdrop.sprig(
          pen.at(226, 250).turned(degrees).scaled(degrees == 0 ? 0.72 : 0.55),
          Palette.shade(Palette.LEAF, degrees == 0 ? 0 : 0.2));
    }
    pen.fill(new Color(0xc9663f), "M203,244 L249,244 L242,282 L210,282Z");
    Pen cat = pen.at(122, 282);
    cat.line(fur, 12, "M-26,-8 C-62,-4 -58,30 -42,44 C-32,54 -36,70 -48,72");
    cat.fill(fur, symmetric("M0,-96 L20,-96 C30,-70 52,-36 38,0 L0,0Z"));
    cat.fill(fur, oval(0, -108, 35, 29));
    cat.fill(Palette.CREAM, symmetric("M0,-78 C20,-78 16,-44 0,-28Z"));
    for (Pen side : cat.sides()) {
      side.fill(fur, "M8,-132 L31,-152 Q37,-132 33,-114Z");
      side.fill(new Color(0xf3a0a0), "M18,-132 L29,-142 L30,-125Z");
      side.line(Palette.CREAM, 2, "M8,-110 Q14,-104 21,-110");
      side.line(Palette.CREAM, 0.9, "M18,-99 L46,-102 M18,-95 L44,-91 M0,-98 Q3,-91 8,-95");
      side.fill(Palette.CREAM, oval(11, -4, 9, 5));
    }
    cat.fill(new Color(0xf3a0a0), "M-4,-102 L4,-102 L0,-97Z");
  }

  private static void coffee(Pen pen, Palette palette) {
    for (int at = 10; at < 400; at += 56) {
      pen.fill(faint(palette.glow(), 0.35), box(at, 0, 28, 400, 0));
      pen.fill(faint(palette.glow(), 0.35), box(0, at, 300, 28, 0));
    }
    Pen cup = pen.at(118, 122);
    plate(cup, 76, palette.cloth());
    cup.turned(-30).fill(Color.WHITE, box(40, -8, 32, 16, 7));
    plate(cup, 52, Color.WHITE);
    cup.dot(new Color(0x8a4e2a), 0, 0, 44);
    cup.dot(new Color(0xbd7f48), 0, 0, 39);
    cup.fill(Palette.CREAM, symmetric("M0,-12 C10,-32 34,-18 24,2 C18,13 6,19 0,28Z"));
    Pen tarts = pen.at(188, 272);
    plate(tarts, 80, Palette.CREAM);
    for (Pen tart : List.of(tarts.at(-30, 16), tarts.at(30, -18).turned(110))) {
      plate(tart, 33, new Color(0xd9984a));
      tart.dot(new Color(0xffd45e), 0, 0, 26);
      tart.fill(
          new Color(0x9c5426), union(oval(-8, -7, 8, 6), oval(10, 6, 5, 6), oval(-6, 13, 4, 3)));
    }
    Backdrop.sprig(pen.at(30, 370).turned(14).scaled(0.85), Palette.LEAF);
  }

  private static void plate(Pen pen, double radius, Color colour) {
    pen.dot(faint(Palette.INK, 0.15), radius / 16, radius / 11, radius);
    pen.dot(colour, 0, 0, radius);
  }

  private static void turntable(Pen pen, Palette palette) {
    pen.dot(palette.glow(), 70, -90, 130);
    pen.fill(faint(Palette.INK, 0.15), box(-118, -108, 248, 236, 18));
    pen.fill(Palette.CREAM, box(-124, -118, 248, 236, 18));
    Pen disc = pen.at(-14, -4);
    plate(disc, 96, Palette.INK);
    for (int radius = 44; radius < 92; radius += 9) {
      disc.fill(faint(Color.WHITE, 0.13), stroke(1, oval(0, 0, radius, radius)));
    }
    disc.fill(
        faint(Color.WHITE, 0.1),
        overlap(oval(0, 0, 96, 96), path("M-50,-110 L50,110 L110,70 L-110,-70Z")));
    disc.dot(palette.accent(), 0, 0, 33);
    disc.dot(Palette.CREAM, 0, 0, 4);
    plate(pen.at(94, -84), 16, palette.cloth());
    pen.line(new Color(0xb9b7c2), 5, "M94,-84 L96,10 L60,46");
    pen.line(palette.cloth(), 12, "M62,44 L48,58");
    plate(pen.at(96, 92), 10, palette.accent());
    Backdrop.sparkle(pen.at(-86, -152));
  }
}
