package kindling.store.local;

import com.google.common.geometry.S2Cap;
import com.google.common.geometry.S2Cell;
import com.google.common.geometry.S2CellId;
import com.google.common.geometry.S2Point;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import kindling.core.UserId;
import kindling.deck.Candidate;
import kindling.profile.Age;
import kindling.profile.Listing;
import kindling.profile.Place;
import kindling.profile.Preferences;

/**
 * The listings of one cell as rows of eight longs, a cache line each, least recently active first.
 * It repeats {@link Listing#fits} on packed values; a contract test holds the two together.
 */
final class Bucket {
  // Rows sort by their first three words.
  private static final int ACTIVE_AT = 0;
  private static final int ID_HIGH = 1;
  private static final int ID_LOW = 2;
  private static final int X = 3;
  private static final int Y = 4;
  private static final int Z = 5;
  private static final int WANTED_GENDERS = 6;
  // From the top: birth date (32 bits), then gender, least age, greatest age and km (8 each).
  private static final int TRAITS = 7;
  private static final int WIDTH = 8;

  // How far a cursor runs ahead of the others in search of a match.
  private static final int MAX_SKIP = 256;

  private static final double[] CHORD_BY_KM =
      IntStream.rangeClosed(0, Preferences.MAX_DISTANCE_KM).mapToDouble(Place::kmToChord).toArray();

  /** A viewer, in the terms of the rows. */
  record Query(
      UserId id,
      S2Point point,
      long gender,
      int age,
      long wantedGenders,
      Preferences preferences,
      int today) {

    static Query of(Listing viewer, LocalDate today, GenderBits genders) {
      return new Query(
          viewer.id(),
          viewer.place().point(),
          genders.of(viewer.gender()),
          Age.of(viewer.birthDate(), today),
          genders.of(viewer.preferences().genders()),
          viewer.preferences(),
          Age.digits(today));
    }
  }

  private final S2Point centre;
  private final double radiusKm;
  private long[] rows = new long[2 * WIDTH];
  private int end;

  Bucket(long cell) {
    S2Cap bound = new S2Cell(new S2CellId(cell)).getCapBound();
    this.centre = bound.axis();
    this.radiusKm = Place.chordToKm(bound.radius().getLength2());
  }

  void insert(Listing listing, GenderBits genders) {
    if (end == rows.length) {
      rows = Arrays.copyOf(rows, end + end / WIDTH / 2 * WIDTH);
    }
    long activeAt = listing.activeAt().toEpochMilli();
    int row = rowOf(listing.id(), activeAt);
    System.arraycopy(rows, row, rows, row + WIDTH, end - row);
    end += WIDTH;
    S2Point point = listing.place().point();
    Preferences preferences = listing.preferences();
    rows[row + ACTIVE_AT] = activeAt;
    rows[row + ID_HIGH] = listing.id().high();
    rows[row + ID_LOW] = listing.id().low();
    rows[row + X] = Double.doubleToRawLongBits(point.getX());
    rows[row + Y] = Double.doubleToRawLongBits(point.getY());
    rows[row + Z] = Double.doubleToRawLongBits(point.getZ());
    rows[row + WANTED_GENDERS] = genders.of(preferences.genders());
    rows[row + TRAITS] =
        ((long) Age.digits(listing.birthDate()) << 32)
            | ((long) Long.numberOfTrailingZeros(genders.of(listing.gender())) << 24)
            | ((long) preferences.minAge() << 16)
            | ((long) preferences.maxAge() << 8)
            | preferences.maxDistanceKm();
  }

  void remove(UserId id, long activeAt) {
    int row = rowOf(id, activeAt);
    end -= WIDTH;
    System.arraycopy(rows, row + WIDTH, rows, row, end - row);
  }

  boolean mayMatch(Query query) {
    double km = Place.chordToKm(centre.getDistance2(query.point()));
    return end > 0 && km - radiusKm <= query.preferences().maxDistanceKm();
  }

  /** Where this person's row is, or belongs. */
  private int rowOf(UserId id, long activeAt) {
    long[] key = {activeAt, id.high(), id.low()};
    int low = 0;
    int high = end / WIDTH;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (Arrays.compareUnsigned(rows, middle * WIDTH, middle * WIDTH + 3, key, 0, 3) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low * WIDTH;
  }

  /** Walks the rows from the most recent down. Valid only while the bucket does not change. */
  final class Cursor {
    private final Query query;
    private int row = end - WIDTH;

    Cursor(Query query) {
      this.query = query;
    }

    long activeAt() {
      return rows[row + ACTIVE_AT];
    }

    boolean accepts(Predicate<UserId> wanted) {
      long traits = rows[row + TRAITS];
      int age = Age.of((int) (traits >>> 32), query.today());
      Preferences preferences = query.preferences();
      return (query.wantedGenders() & (1L << octet(traits, 3))) != 0
          && (rows[row + WANTED_GENDERS] & query.gender()) != 0
          && age >= preferences.minAge()
          && age <= preferences.maxAge()
          && query.age() >= octet(traits, 2)
          && query.age() <= octet(traits, 1)
          && chord() <= CHORD_BY_KM[Math.min(octet(traits, 0), preferences.maxDistanceKm())]
          && !id().equals(query.id())
          && wanted.test(id());
    }

    /** Moves to the next accepted row, or some way towards it. False at the end. */
    boolean advance(Predicate<UserId> wanted) {
      int stop = Math.max(0, row - MAX_SKIP * WIDTH);
      do {
        row -= WIDTH;
      } while (row > stop && !accepts(wanted));
      return row >= 0;
    }

    Candidate candidate() {
      return new Candidate(id(), Place.chordToKm(chord()), Instant.ofEpochMilli(activeAt()));
    }

    private UserId id() {
      return new UserId(rows[row + ID_HIGH], rows[row + ID_LOW]);
    }

    private double chord() {
      double dx = Double.longBitsToDouble(rows[row + X]) - query.point().getX();
      double dy = Double.longBitsToDouble(rows[row + Y]) - query.point().getY();
      double dz = Double.longBitsToDouble(rows[row + Z]) - query.point().getZ();
      return dx * dx + dy * dy + dz * dz;
    }

    private static int octet(long word, int fromLowest) {
      return (int) (word >>> (8 * fromLowest)) & 0xff;
    }
  }
}
