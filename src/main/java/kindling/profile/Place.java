package kindling.profile;

import com.google.common.geometry.S1Angle;
import com.google.common.geometry.S2Cap;
import com.google.common.geometry.S2CellId;
import com.google.common.geometry.S2LatLng;
import com.google.common.geometry.S2Point;
import com.google.common.geometry.S2RegionCoverer;
import java.util.List;

/**
 * A level-13 S2 cell, about 1.2 km wide. It is the only form in which a location exists past the
 * edge: filters, ranking and shown distances all use cell centres, so none can betray a home.
 */
public record Place(long cell) {
  private static final int LEVEL = 13;
  private static final double EARTH_RADIUS_KM = 6371.0088;

  public static Place around(double lat, double lon) {
    return new Place(S2CellId.fromLatLng(S2LatLng.fromDegrees(lat, lon)).parent(LEVEL).id());
  }

  /** The centre, on the unit sphere. */
  public S2Point point() {
    return new S2CellId(cell).toPoint();
  }

  public Coordinates centre() {
    S2LatLng centre = new S2LatLng(point());
    return new Coordinates(centre.latDegrees(), centre.lngDegrees());
  }

  /** The id of the larger cell at that level which holds this one. */
  public long parent(int level) {
    return new S2CellId(cell).parent(level).id();
  }

  public double kmTo(Place other) {
    return chordToKm(point().getDistance2(other.point()));
  }

  /** A few cells, none finer than {@code maxLevel}, that hold every place within the radius. */
  public List<S2CellId> covering(int radiusKm, int maxLevel) {
    S2Cap circle = S2Cap.fromAxisAngle(point(), S1Angle.radians(radiusKm / EARTH_RADIUS_KM));
    return S2RegionCoverer.builder()
        .setMaxLevel(maxLevel)
        .setMaxCells(8)
        .build()
        .getCovering(circle)
        .cellIds();
  }

  /** The squared straight line between unit-sphere points this far apart: cheap to compare with. */
  public static double kmToChord(double km) {
    double chord = 2 * Math.sin(km / EARTH_RADIUS_KM / 2);
    return chord * chord;
  }

  public static double chordToKm(double squaredChord) {
    return 2 * EARTH_RADIUS_KM * Math.asin(Math.min(1, Math.sqrt(squaredChord) / 2));
  }

  /** Degrees. */
  public record Coordinates(double lat, double lon) {}
}
