package kindling.store.postgres;

import io.vertx.core.Future;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import kindling.core.Futures;

/**
 * Deletes rows past their {@code expires_at}. Reads ignore them anyway, so this is about space and
 * privacy. It walks each table by page, which spares every write an index on that column.
 */
public final class Expiry {
  private static final List<String> TABLES = List.of("sign_in_codes", "sessions", "swipes");
  private static final int PAGES_PER_STEP = 256;

  private final Database database;
  private final Clock clock;

  public Expiry(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  public Future<?> sweep() {
    return Futures.all(TABLES, this::sweep);
  }

  private Future<Void> sweep(String table) {
    String delete =
        "DELETE FROM %s WHERE ctid >= $1::text::tid AND ctid < $2::text::tid AND expires_at <= $3"
            .formatted(table);
    AtomicLong nextPage = new AtomicLong();
    return pageCount(table)
        .compose(
            pages ->
                Futures.repeat(
                    () ->
                        database
                            .query(
                                delete,
                                startOf(nextPage.get()),
                                startOf(nextPage.addAndGet(PAGES_PER_STEP)),
                                Sql.time(clock.instant()))
                            .map(deleted -> nextPage.get() < pages)));
  }

  private Future<Long> pageCount(String table) {
    return database
        .query("SELECT pg_relation_size($1::text) / current_setting('block_size')::int", table)
        .map(rows -> rows.iterator().next().getLong(0));
  }

  private static String startOf(long page) {
    return "(" + page + ",0)";
  }
}
