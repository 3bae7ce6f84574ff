package kindling.store.elastic;

import com.google.common.geometry.S2CellId;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import kindling.profile.Place;

/**
 * A geoshard is an S2 cell about 145 km wide. Its token is the routing value of the people in it,
 * which Elasticsearch hashes to a shard: busy regions spread out with no table to maintain.
 */
final class Geoshards {
  private static final int LEVEL = 6;

  private Geoshards() {}

  static String of(Place place) {
    return new S2CellId(place.parent(LEVEL)).toToken();
  }

  /** Those that hold any part of the cells. */
  static Set<String> under(List<S2CellId> cells) {
    Set<String> geoshards = new TreeSet<>();
    for (S2CellId cell : cells) {
      S2CellId last = cell.rangeMax().parent(LEVEL);
      for (S2CellId at = cell.rangeMin().parent(LEVEL); !at.equals(last); at = at.next()) {
        geoshards.add(at.toToken());
      }
      geoshards.add(last.toToken());
    }
    return geoshards;
  }
}
