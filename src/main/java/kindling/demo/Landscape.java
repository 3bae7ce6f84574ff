package kindling.demo;

import static kindling.demo.Pen.box;
import static kindling.demo.Pen.colours;
import static kindling.demo.Pen.faint;
import static kindling.demo.Pen.mix;
import static kindling.demo.Pen.oval;
import static kindling.demo.Pen.path;
import static kindling.demo.Pen.symmetric;
import static kindling.demo.Pen.union;
import static kindling.demo.Population.pick;

import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Shape;
import java.util.List;
import java.util.Random;

/** Places to have been, on a canvas of 300 by 400. */
enum Landscape {
  SEA,
  MOUNTAINS,
  OLD_TOWN;

  /** From the top of the sky to the horizon, then the colour of the nearest land. */
  private static final List<List<Color>> LIGHTS =
      List.of(
          colours(0x8a76d0, 0xffc9a0, 0x3b2f6b),
          colours(0xf58c7e, 0xffe3a8, 0x6d2f56),
          colours(0x62b4e8, 0xe4f6f0, 0x14566b),
          colours(0x6fc2bd, 0xfff0c2, 0x1d5552));

  private static final List<Color> FACADES =
      colours(0xf6c667, 0xf3a0a0, 0xfff1dc, 0x8fc1dd, 0xee8f6a, 0xa9d3b5);

  /** The view, with a boat, a tent or a tram in the middle of it. */
  void draw(Pen pen, Random random) {
    drawEmpty(pen, random);
    Pen middle = pen.at(110 + random.nextInt(80), 332);
    switch (this) {
      case SEA -> boat(middle.at(0, -70));
      case MOUNTAINS -> tent(middle.at(0, 8));
      case OLD_TOWN -> tram(middle);
    }
  }

  /** The view alone, for someone to stand in. */
  void drawEmpty(Pen pen, Random random) {
    List<Color> light = pick(LIGHTS, random);
    pen.fill(new GradientPaint(0, 0, light.get(0), 0, 220, light.get(1)), box(0, 0, 300, 400, 0));
    Pen sun = pen.at(70 + random.nextInt(160), this == SEA ? 185 : 95);
    sun.dot(faint(Palette.CREAM, 0.25), 0, 0, 52);
    sun.dot(Palette.CREAM, 0, 0, 34);
    cloud(pen.at(20 + random.nextInt(60), 50 + random.nextInt(30)));
    cloud(pen.at(210 + random.nextInt(60), 90 + random.nextInt(40)).scaled(0.7));
    pen.at(150 + random.nextInt(90), 42)
        .line(light.get(2), 1.3, "M0,0 Q5,-5 9,1 Q13,-5 18,0 M24,14 Q28,10 31,15 Q34,10 38,14");
    switch (this) {
      case SEA -> sea(pen, sun, light, random);
      case MOUNTAINS -> mountains(pen, light, random);
      case OLD_TOWN -> oldTown(pen, light, random);
    }
  }

  private static void cloud(Pen pen) {
    pen.fill(
        faint(Color.WHITE, 0.55),
        union(box(-40, -6, 84, 16, 8), oval(-10, -8, 16, 15), oval(13, -4, 13, 12)));
  }

  private static void sea(Pen pen, Pen sun, List<Color> light, Random random) {
    Color land = light.get(2);
    Color water = mix(light.get(0), new Color(0x2a7fc0), 0.72);
    pen.fill(mix(land, light.get(1), 0.55), "M0,205 L0,160 Q30,150 52,178 Q80,186 104,205Z");
    pen.fill(
        new GradientPaint(0, 205, mix(water, Color.WHITE, 0.35), 0, 340, water),
        box(0, 205, 300, 195, 0));
    for (int row = 0; row < 8; row++) {
      int width = 64 - 6 * row;
      sun.fill(
          faint(Palette.CREAM, 0.7),
          box(random.nextInt(14) - 7 - width / 2.0, 25 + 10 * row, width, 2.6, 1.3));
    }
    pen.fill(
        Palette.CREAM, "M0,322 C60,306 90,344 160,338 C220,334 250,362 300,352 L300,400 L0,400Z");
    pen.fill(
        new Color(0xf3d3a0),
        "M0,334 C60,320 90,354 160,350 C220,347 250,372 300,364 L300,400 L0,400Z");
  }

  private static void mountains(Pen pen, List<Color> light, Random random) {
    Color land = light.get(2);
    Color haze = mix(light.get(0), light.get(1), 0.6);
    Pen range = pen.at(random.nextInt(60) - 30, 0);
    Shape peaks =
        path("M-40,230 L30,150 L66,184 L140,104 L204,180 L244,142 L340,230 L340,400 L-40,400Z");
    range.fill(mix(haze, land, 0.35), peaks);
    range.fill(Palette.CREAM, "M140,104 L168,137 L152,132 L142,146 L129,131 L110,136Z");
    range.fill(faint(land, 0.18), "M140,104 L204,180 L250,260 L160,260 L136,190 L150,160Z");
    pen.fill(
        mix(haze, land, 0.55),
        "M0,236 C60,196 110,250 170,236 C220,222 260,204 300,216 L300,400 L0,400Z");
    pen.fill(mix(haze, land, 0.75), "M0,280 C80,250 170,310 300,262 L300,400 L0,400Z");
    pen.fill(land, "M0,300 C60,300 90,334 150,330 C210,326 240,304 300,304 L300,400 L0,400Z");
    for (int x : new int[] {10, 38, 66, 240, 266, 292}) {
      pen.at(x, 356)
          .scaled(0.85 + random.nextDouble() * 0.55)
          .fill(land, symmetric("M0,-84 L12,-58 L6,-58 L18,-34 L10,-34 L23,-10 L3,-10 L3,8 L0,8Z"));
    }
  }

  private static void oldTown(Pen pen, List<Color> light, Random random) {
    for (int row = 0; row < 3; row++) {
      for (int x = -random.nextInt(30); x < 300; x += 52) {
        Pen house = pen.at(x, 150 + 48 * row - x / 9.0 + random.nextInt(22));
        double haze = 0.44 - 0.22 * row;
        house.fill(mix(pick(FACADES, random), light.get(1), haze), box(0, 0, 52, 200, 0));
        house.fill(faint(light.get(2), 0.1), box(46, 0, 6, 200, 0));
        house.fill(mix(new Color(0xc9553a), light.get(1), haze), "M-3,1 L9,-14 L43,-14 L55,1Z");
        for (int window = 0; window < 8; window++) {
          house.fill(
              mix(light.get(2), light.get(1), 0.2 + haze),
              box(10 + window % 2 * 20, 11 + 26 * Math.floorDiv(window, 2), 9, 15, 3));
        }
      }
    }
    pen.fill(light.get(2), box(0, 332, 300, 68, 0));
  }

  private static void boat(Pen pen) {
    pen.fill(Color.WHITE, "M-2,-6 L-2,-84 Q-30,-50 -40,-6Z");
    pen.fill(new Color(0xf2654f), "M3,-6 L3,-70 Q26,-42 31,-6Z");
    pen.fill(Palette.INK, "M-42,-1 L38,-1 Q32,13 20,13 L-28,13 Q-38,10 -42,-1Z");
  }

  private static void tent(Pen pen) {
    pen.fill(Palette.GOLD, "M-34,2 L0,-42 L34,2Z");
    pen.fill(new Color(0xb9502f), "M-11,2 L0,-28 L11,2Z");
  }

  private static void tram(Pen pen) {
    pen.line(Palette.INK, 1.4, "M-6,-78 L26,-112 M-200,-108 L200,-115");
    pen.sides().forEach(side -> side.dot(Palette.INK, 34, -7, 8));
    pen.fill(Palette.CREAM, box(-66, -72, 132, 50, 9));
    pen.fill(new Color(0xffbe1f), box(-68, -38, 136, 29, 5));
    pen.fill(new Color(0x8c3b32), box(-62, -79, 124, 9, 4));
    for (int x = -57; x < 50; x += 24) {
      pen.fill(new Color(0x34496b), box(x, -64, 18, 22, 4));
    }
    pen.line(Palette.CREAM, 1.4, "M-60,-22 L60,-22");
  }
}
