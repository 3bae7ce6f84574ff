package kindling.demo;

import static kindling.demo.Population.pick;

import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import kindling.profile.Photo;

/**
 * One of a demo person's pictures. Its photo id holds everything needed to draw it, so nothing is
 * stored.
 *
 * @param seed the same for all of one person's pictures
 */
record Illustration(Subject subject, Look.Style style, int age, long seed) {
  enum Subject {
    PORTRAIT,
    OUTDOORS,
    PASTIME
  }

  private static final int WIDTH = 1080;
  private static final int HEIGHT = 1440;
  private static final int CANVAS_WIDTH = 300;
  // The top 40 bits of every illustration's id.
  private static final long MARK = 0x64656d6f00L;
  // Ids hold positions in these lists.
  private static final List<Subject> SUBJECTS = List.of(Subject.values());
  private static final List<Look.Style> STYLES = List.of(Look.Style.values());

  static List<Photo> album(String gender, int age, long seed) {
    return SUBJECTS.stream()
        .map(subject -> new Illustration(subject, Look.Style.of(gender), age, seed))
        .map(picture -> new Photo(picture.id(), WIDTH, HEIGHT))
        .toList();
  }

  /** Empty for the id of an uploaded photo. */
  static Optional<Illustration> of(UUID id) {
    long high = id.getMostSignificantBits();
    return high >>> 24 != MARK
        ? Optional.empty()
        : Optional.of(
            new Illustration(
                SUBJECTS.get((int) (high >> 16 & 0xff)),
                STYLES.get((int) (high >> 8 & 0xff)),
                (int) (high & 0xff),
                id.getLeastSignificantBits()));
  }

  BufferedImage draw() {
    BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
    Pen pen = Pen.on(image, (double) WIDTH / CANVAS_WIDTH);
    Random person = new Random(seed);
    Look look = Look.of(style, age, person);
    Palette palette = pick(Palette.ALL, person);
    List<Landscape> places = new ArrayList<>(List.of(Landscape.values()));
    Collections.shuffle(places, person);
    Random random = new Random(person.nextLong() * (1 + SUBJECTS.indexOf(subject)));
    switch (subject) {
      case PORTRAIT -> {
        pick(List.of(Backdrop.values()), random).draw(pen, palette);
        new Portrait(look, random).draw(pen.at(150, 162).scaled(1.24), palette.cloth(), false);
      }
      case OUTDOORS -> {
        places.get(0).drawEmpty(pen, random);
        // Haze sets the person off from the view.
        pen.fill(Pen.faint(Palette.CREAM, 0.3), Pen.box(0, 0, 300, 400, 0));
        new Portrait(look, random)
            .draw(
                pen.at(random.nextBoolean() ? 122 : 178, 188).scaled(0.95),
                palette.otherCloth(),
                random.nextBoolean());
      }
      case PASTIME -> {
        if (random.nextBoolean()) {
          places.get(1).draw(pen, random);
        } else {
          pick(List.of(StillLife.values()), random).draw(pen, pick(Palette.ALL, random), random);
        }
      }
    }
    return image;
  }

  private UUID id() {
    return new UUID(
        MARK << 24
            | (long) SUBJECTS.indexOf(subject) << 16
            | (long) STYLES.indexOf(style) << 8
            | age,
        seed);
  }
}
