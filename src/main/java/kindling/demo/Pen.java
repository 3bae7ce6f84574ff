package kindling.demo;

import com.google.common.base.Splitter;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Paint;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Area;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Flat shapes in solid colours. Outlines are written as SVG paths with M, L, Q, C and Z. */
final class Pen {
  private static final Pattern COMMAND = Pattern.compile("([MLQCZ])([^MLQCZ]*)");
  private static final Splitter NUMBERS = Splitter.onPattern("[ ,]").omitEmptyStrings();

  private final Graphics2D graphics;

  private Pen(Graphics2D graphics) {
    this.graphics = graphics;
  }

  static Pen on(BufferedImage image, double scale) {
    Graphics2D graphics = image.createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.scale(scale, scale);
    return new Pen(graphics);
  }

  Pen at(double x, double y) {
    return with(AffineTransform.getTranslateInstance(x, y));
  }

  Pen scaled(double factor) {
    return with(AffineTransform.getScaleInstance(factor, factor));
  }

  Pen turned(double degrees) {
    return with(AffineTransform.getRotateInstance(Math.toRadians(degrees)));
  }

  Pen flipped() {
    return with(AffineTransform.getScaleInstance(-1, 1));
  }

  /** This pen and its mirror image, for what comes in pairs. */
  List<Pen> sides() {
    return List.of(this, flipped());
  }

  void fill(Paint paint, Shape shape) {
    graphics.setPaint(paint);
    graphics.fill(shape);
  }

  void fill(Paint paint, String path) {
    fill(paint, path(path));
  }

  void line(Color colour, double width, String path) {
    fill(colour, stroke(width, path(path)));
  }

  void dot(Color colour, double x, double y, double radius) {
    fill(colour, oval(x, y, radius, radius));
  }

  static Area union(Shape... parts) {
    Area all = new Area();
    Stream.of(parts).forEach(part -> all.add(new Area(part)));
    return all;
  }

  static Shape path(String text) {
    Path2D path = new Path2D.Double();
    for (MatchResult command : COMMAND.matcher(text).results().toList()) {
      double[] n =
          NUMBERS.splitToStream(command.group(2)).mapToDouble(Double::parseDouble).toArray();
      switch (command.group(1)) {
        case "M" -> path.moveTo(n[0], n[1]);
        case "L" -> path.lineTo(n[0], n[1]);
        case "Q" -> path.quadTo(n[0], n[1], n[2], n[3]);
        case "C" -> path.curveTo(n[0], n[1], n[2], n[3], n[4], n[5]);
        default -> path.closePath();
      }
    }
    return path;
  }

  /** A shape from its right half. */
  static Area symmetric(String half) {
    Shape right = path(half);
    return union(right, AffineTransform.getScaleInstance(-1, 1).createTransformedShape(right));
  }

  static Shape oval(double x, double y, double xRadius, double yRadius) {
    return new Ellipse2D.Double(x - xRadius, y - yRadius, 2 * xRadius, 2 * yRadius);
  }

  static Shape box(double x, double y, double width, double height, double radius) {
    return new RoundRectangle2D.Double(x, y, width, height, 2 * radius, 2 * radius);
  }

  static Shape stroke(double width, Shape along) {
    return new BasicStroke((float) width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND)
        .createStrokedShape(along);
  }

  static Shape moved(Shape shape, double x, double y) {
    return AffineTransform.getTranslateInstance(x, y).createTransformedShape(shape);
  }

  /** Stands in for clipping, whose edges Java 2D does not smooth. */
  static Area overlap(Shape one, Shape other) {
    Area both = new Area(one);
    both.intersect(new Area(other));
    return both;
  }

  static Area minus(Shape whole, Shape part) {
    Area rest = new Area(whole);
    rest.subtract(new Area(part));
    return rest;
  }

  static Color mix(Color from, Color to, double share) {
    return new Color(
        (int) (from.getRed() + share * (to.getRed() - from.getRed())),
        (int) (from.getGreen() + share * (to.getGreen() - from.getGreen())),
        (int) (from.getBlue() + share * (to.getBlue() - from.getBlue())));
  }

  static Color faint(Color colour, double opacity) {
    return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), (int) (255 * opacity));
  }

  static List<Color> colours(int... rgb) {
    return IntStream.of(rgb).mapToObj(Color::new).toList();
  }

  private Pen with(AffineTransform transform) {
    Graphics2D copy = (Graphics2D) graphics.create();
    copy.transform(transform);
    return new Pen(copy);
  }
}
