package kindling.testing;

import static kindling.testing.Async.VERTX;
import static kindling.testing.Async.get;

import com.google.common.base.Suppliers;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import kindling.store.postgres.Database;
import kindling.store.postgres.EmbeddedPostgres;
import kindling.store.postgres.PostgresUrl;
import kindling.store.postgres.Schema;

/** One real PostgreSQL for the whole JVM, in which each user gets a database of its own. */
public final class TestPostgres {
  private static final Supplier<EmbeddedPostgres> SERVER =
      Suppliers.memoize(
          () ->
              Scratch.closeAtExit(
                  EmbeddedPostgres.start(Scratch.directory(), "test-password", 300)));
  private static final AtomicInteger DATABASES = new AtomicInteger();

  private TestPostgres() {}

  /** The URL of a new, empty database. */
  public static String newUrl() {
    String name = "test_" + DATABASES.incrementAndGet();
    PgConnectOptions server = SERVER.get().connectOptions();
    query(server, "CREATE DATABASE " + name);
    return "postgresql://%s:%s@%s:%d/%s"
        .formatted(
            server.getUser(), server.getPassword(), server.getHost(), server.getPort(), name);
  }

  /** A new database with the tables in place. */
  public static Database newDatabase() {
    PgConnectOptions options = PostgresUrl.parse(newUrl());
    PgConnection connection = get(PgConnection.connect(VERTX, options));
    get(Schema.prepare(connection, Schema.Kind.SOLO).eventually(connection::close));
    return new Database(VERTX, options, 4);
  }

  public static List<Row> query(String url, String sql) {
    return query(PostgresUrl.parse(url), sql);
  }

  private static List<Row> query(PgConnectOptions options, String sql) {
    PgConnection connection = get(PgConnection.connect(VERTX, options));
    return get(connection.query(sql).execute().eventually(connection::close)).stream().toList();
  }
}
