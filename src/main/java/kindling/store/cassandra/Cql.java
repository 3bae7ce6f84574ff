package kindling.store.cassandra;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import com.google.common.collect.Lists;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import kindling.core.UserId;

/** Reads cells that are known to be set, and paces reads of many rows. */
final class Cql {
  private static final int CHUNK = 100;

  private Cql() {}

  static UserId user(Row row, String column) {
    return UserId.of(requireNonNull(row.getUuid(column)));
  }

  static Instant instant(Row row, String column) {
    return requireNonNull(row.getInstant(column));
  }

  static String text(Row row, String column) {
    return requireNonNull(row.getString(column));
  }

  /** One chunk at a time, so that a long list cannot fill the driver's queue. */
  static Future<Set<UserId>> inChunks(
      List<UserId> people, Function<List<UserId>, Future<List<UserId>>> filter) {
    Future<Set<UserId>> all = succeededFuture(new HashSet<>());
    for (List<UserId> chunk : Lists.partition(people, CHUNK)) {
      all = all.compose(kept -> filter.apply(chunk).map(kept::addAll).map(kept));
    }
    return all;
  }
}
