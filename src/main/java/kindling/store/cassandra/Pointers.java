package kindling.store.cassandra;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import io.vertx.core.Future;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import kindling.core.Futures;
import kindling.core.Position;
import kindling.core.UserId;
import kindling.core.Uuids;

/**
 * A list per person, newest first, whose entries only point at pairs: a reader checks each against
 * its pair's row. Writes carry a version where Cassandra expects a time, so the higher version wins
 * whichever arrives last and whatever the pods' clocks say.
 */
final class Pointers {
  private final Keyspace keyspace;
  private final String add;
  private final String remove;
  private final String page;

  Pointers(Keyspace keyspace, String table) {
    this.keyspace = keyspace;
    this.add = "INSERT INTO " + table + " (owner, at, id) VALUES (?, ?, ?) USING TIMESTAMP ?";
    this.remove =
        "DELETE FROM " + table + " USING TIMESTAMP ? WHERE owner = ? AND at = ? AND id = ?";
    this.page = "SELECT at, id FROM " + table + " WHERE owner = ? AND (at, id) < (?, ?) LIMIT ?";
  }

  Future<Void> add(UserId owner, Position entry, long version) {
    return keyspace.query(add, owner.uuid(), entry.time(), idOf(entry), version).mapEmpty();
  }

  Future<Void> remove(UserId owner, Position entry, long version) {
    return keyspace.query(remove, version, owner.uuid(), entry.time(), idOf(entry)).mapEmpty();
  }

  /** Reads on past entries that lead nowhere, so it gives fewer than the limit only at the end. */
  <T> Future<List<T>> follow(
      UserId owner, Position after, int limit, Function<Position, Future<Optional<T>>> target) {
    return keyspace
        .query(page, owner.uuid(), after.time(), idOf(after), limit)
        .map(rows -> rows.stream().map(Pointers::read).toList())
        .compose(
            entries ->
                Futures.all(entries, target)
                    .map(targets -> targets.stream().flatMap(Optional::stream).toList())
                    .compose(
                        found ->
                            entries.size() < limit || found.size() == limit
                                ? succeededFuture(found)
                                : follow(
                                        owner, entries.get(limit - 1), limit - found.size(), target)
                                    .map(
                                        rest ->
                                            Stream.concat(found.stream(), rest.stream())
                                                .toList())));
  }

  private static ByteBuffer idOf(Position entry) {
    return Uuids.write(0, entry.id()).flip();
  }

  private static Position read(Row row) {
    return new Position(
        Cql.instant(row, "at"), Uuids.read(requireNonNull(row.getByteBuffer("id"))));
  }
}
