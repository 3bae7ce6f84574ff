package kindling.demo;

import static kindling.demo.Pen.faint;
import static kindling.demo.Pen.minus;
import static kindling.demo.Pen.mix;
import static kindling.demo.Pen.moved;
import static kindling.demo.Pen.oval;
import static kindling.demo.Pen.overlap;
import static kindling.demo.Pen.path;
import static kindling.demo.Pen.stroke;
import static kindling.demo.Pen.symmetric;
import static kindling.demo.Pen.union;

import java.awt.Shape;
import java.awt.geom.Area;
import java.util.List;

/** Hair, around a head whose eyes are level with the origin and whose crown is at -62. */
record Hairstyle(Shape behind, Shape inFront, String strands) {
  private static final Hairstyle LONG =
      new Hairstyle(
          symmetric("M0,-76 C40,-76 60,-50 61,-10 C62,30 73,70 71,120 C70,140 40,146 0,140Z"),
          symmetric("M0,-76 C40,-76 60,-50 61,-10 C61,10 54,30 41,40 C50,0 32,-22 0,-50Z"),
          "M12,-62 C34,-52 50,-30 53,0 M-14,-63 C-30,-56 -42,-44 -48,-28");
  private static final Hairstyle WAVES =
      new Hairstyle(
          symmetric(
              "M0,-77 C36,-79 58,-58 61,-28 C63,-8 76,2 72,24 C69,42 86,54 82,78 C79,94 90,104 78,122 C66,138 30,134 0,130Z"),
          path(
              "M-43,34 C-66,14 -64,-20 -58,-38 C-50,-66 -28,-78 0,-77 C36,-79 58,-58 61,-28 C63,-4 58,20 43,34 C49,0 36,-26 18,-48 C4,-26 -22,-24 -37,-12 C-45,-4 -46,14 -43,34Z"),
          "M8,-60 C-8,-42 -36,-42 -50,-18 M-6,-67 C-18,-58 -32,-58 -42,-48 M28,-58 C42,-46 50,-32 53,-12");
  private static final Hairstyle BOB =
      new Hairstyle(
          symmetric("M0,-76 C42,-76 62,-48 63,-6 C64,22 70,48 58,64 C48,74 20,70 0,70Z"),
          symmetric(
              "M0,-76 C42,-76 62,-48 63,-6 C63,16 56,34 41,42 C46,16 44,-8 39,-22 C26,-25 12,-25 0,-25Z"),
          "M-14,-62 Q-24,-50 -25,-34 M14,-62 Q24,-50 25,-34 M38,-54 Q53,-34 54,4");
  private static final Hairstyle BUN =
      new Hairstyle(
          oval(0, -84, 26, 23),
          symmetric("M0,-73 C34,-73 55,-50 51,-12 L46,4 C44,-20 26,-32 0,-49Z"),
          "M10,-60 Q34,-52 43,-30 M-10,-60 Q-34,-52 -43,-30 M-14,-88 Q-4,-100 12,-95");
  private static final Hairstyle PONYTAIL =
      new Hairstyle(
          path(
              "M14,-68 C34,-100 80,-84 78,-36 C77,-6 92,20 80,52 C74,68 60,78 52,92 C56,60 40,40 40,0Z"),
          path(
              "M-46,6 C-62,-30 -46,-74 0,-73 C40,-73 57,-44 50,-10 L46,4 C44,-16 36,-32 22,-44 C4,-26 -24,-28 -38,-16 C-43,-10 -45,-4 -46,6Z"),
          "M12,-58 C-4,-44 -30,-46 -44,-26 M50,-70 C72,-56 62,-10 72,20");
  private static final Hairstyle CURLS =
      new Hairstyle(
          union(curls(0, 0, 60, 64, 17, 16), curls(0, 46, 66, 46, 17, 15)),
          minus(curls(0, -30, 47, 36, 12, 16), curls(0, 4, 32, 36, 9, 13)),
          "M-34,-58 Q-30,-68 -20,-65 M16,-66 Q27,-68 30,-58 M58,10 Q68,14 65,24 M-60,28 Q-71,32 -67,43 M62,58 Q72,62 68,72");
  private static final Hairstyle AFRO =
      new Hairstyle(
          curls(0, -28, 64, 62, 15, 22),
          symmetric("M0,-72 C34,-72 54,-50 52,-14 L46,0 C43,-28 28,-42 0,-42Z"),
          "M-44,-70 Q-40,-79 -31,-77 M20,-84 Q29,-86 33,-78 M54,-44 Q63,-42 62,-32 M-62,-28 Q-67,-36 -60,-43");
  private static final Hairstyle BRAIDS =
      new Hairstyle(
          union(
              oval(0, -22, 57, 54),
              stroke(
                  10,
                  path(
                      "M52,-30 Q64,40 70,118 M46,-20 Q55,50 58,128 M38,0 Q45,60 46,122 M28,20 L34,120 M20,30 L23,120")),
              stroke(
                  10,
                  path(
                      "M-52,-30 Q-64,40 -70,118 M-46,-20 Q-55,50 -58,128 M-38,0 Q-45,60 -46,122 M-28,20 L-34,120 M-20,30 L-23,120"))),
          symmetric("M0,-76 C36,-76 58,-52 57,-14 L46,6 C44,-22 26,-36 0,-47Z"),
          "M6,-56 Q38,-46 50,-16 M8,-66 Q36,-62 50,-40 M-6,-56 Q-38,-46 -50,-16 M-8,-66 Q-36,-62 -50,-40");
  private static final Hairstyle PIXIE =
      new Hairstyle(
          oval(0, -14, 53, 54),
          path(
              "M-46,12 C-64,-24 -54,-76 0,-76 C22,-80 60,-62 52,-12 L46,10 C45,-12 38,-26 28,-38 C14,-20 -14,-16 -30,-18 L-24,-26 C-38,-20 -44,-6 -46,12Z"),
          "M22,-56 C10,-40 -8,-34 -20,-34 M6,-66 C-12,-54 -32,-54 -44,-36");
  private static final Hairstyle QUIFF =
      new Hairstyle(
          new Area(),
          path(
              "M-46,6 C-54,-14 -56,-42 -45,-56 C-44,-78 -18,-86 6,-85 C22,-85 34,-90 40,-88 C48,-80 48,-68 45,-60 C56,-46 53,-14 46,6 L42,4 C43,-14 40,-28 34,-39 C14,-32 -14,-44 -34,-39 C-40,-28 -43,-14 -42,4Z"),
          "M-30,-54 C-18,-72 10,-70 30,-77 M-4,-52 C10,-60 24,-56 35,-65");
  private static final Hairstyle PARTED =
      new Hairstyle(
          new Area(),
          path(
              "M-46,6 C-56,-16 -58,-54 -36,-63 C-24,-82 24,-82 42,-62 C58,-48 54,-16 46,6 L42,4 C43,-10 41,-22 37,-31 C14,-28 -10,-34 -26,-46 C-38,-36 -43,-16 -42,4Z"),
          "M-22,-58 C-4,-46 20,-42 38,-44 M-12,-68 C6,-68 24,-62 34,-55");
  private static final Hairstyle TOUSLED =
      new Hairstyle(
          oval(0, -6, 54, 50),
          path(
              "M-46,10 C-58,-6 -62,-30 -54,-46 L-60,-50 C-50,-54 -46,-72 -24,-76 C-10,-86 14,-82 22,-76 C46,-78 52,-58 56,-46 C62,-28 56,-6 46,10 C45,-8 42,-20 36,-29 C28,-22 16,-22 8,-25 L14,-34 C2,-24 -14,-22 -26,-25 L-22,-33 C-38,-28 -44,-12 -46,10Z"),
          "M24,-62 C20,-50 8,-44 -4,-42 M-4,-68 C-14,-56 -28,-54 -38,-44");
  private static final Hairstyle CURLY_TOP =
      new Hairstyle(
          new Area(),
          union(
              curls(0, -56, 38, 16, 12, 13),
              symmetric("M0,-68 C34,-68 54,-50 50,-16 L46,4 L42,2 C43,-20 38,-40 0,-42Z")),
          "M-28,-62 Q-24,-71 -15,-68 M6,-70 Q15,-73 19,-65 M24,-50 Q32,-54 36,-47 M-8,-50 Q-2,-57 5,-52");
  private static final Hairstyle CROPPED =
      new Hairstyle(
          new Area(),
          symmetric(
              "M0,-71 C32,-71 52,-54 50,-20 L47,4 L43,2 C43,-12 42,-20 37,-26 L35,-39 C24,-43 10,-43 0,-43Z"),
          "M-26,-59 Q-12,-65 4,-64");

  static List<Hairstyle> choices(Look.Style style, boolean coily) {
    return switch (style) {
      case FEMININE ->
          coily
              ? List.of(AFRO, BRAIDS, CURLS, BUN, WAVES, LONG)
              : List.of(LONG, WAVES, WAVES, BOB, BUN, PONYTAIL, CURLS, PIXIE);
      case MASCULINE ->
          coily
              ? List.of(CROPPED, CURLY_TOP, CURLY_TOP, CROPPED, PARTED)
              : List.of(QUIFF, QUIFF, PARTED, TOUSLED, CURLY_TOP, CROPPED);
      case ANDROGYNOUS ->
          List.of(PIXIE, TOUSLED, CURLY_TOP, coily ? AFRO : BOB, coily ? BRAIDS : QUIFF);
    };
  }

  void drawBehind(Pen pen, Look look) {
    pen.fill(Palette.shade(look.hair(), 0.12), behind);
  }

  void drawInFront(Pen pen, Look look, Shape face) {
    pen.fill(faint(look.skinShade(0.6), 0.22), overlap(moved(inFront, -1, 3.5), face));
    pen.fill(look.hair(), inFront);
    pen.line(mix(look.hair(), Palette.CREAM, 0.17), 1.7, strands);
  }

  /** An oval with a scalloped edge. */
  private static Shape curls(int x, int y, int xRadius, int yRadius, int curl, int count) {
    Shape hair = oval(x, y, xRadius, yRadius);
    for (int i = 0; i < count; i++) {
      double angle = 2 * Math.PI * i / count;
      hair =
          union(
              hair, oval(x + xRadius * Math.sin(angle), y - yRadius * Math.cos(angle), curl, curl));
    }
    return hair;
  }
}
