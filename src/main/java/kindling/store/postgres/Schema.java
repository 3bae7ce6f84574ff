package kindling.store.postgres;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.Tuple;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import kindling.core.StartupException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks that a database is fit for use, and brings its tables up to this version. */
public final class Schema {
  private static final Logger LOG = LoggerFactory.getLogger(Schema.class);
  private static final long MIGRATION_LOCK = 0x4b696e646c4d6967L;
  private static final int OLDEST_SERVER = 15;

  // Append only: a released migration never changes.
  private static final List<String> MIGRATIONS =
      List.of("001-accounts-and-pairs.sql", "002-photo-journal.sql");

  /** What a database is for, which never changes: each mode keeps swipes where only it looks. */
  public enum Kind {
    DEMO("this database holds demo data; add --demo or use another --data-dir"),
    SOLO(
        "this database holds real data of a solo server, which --demo and cluster mode cannot use"),
    CLUSTER("this database holds real data of a cluster, which --demo and solo mode cannot use");

    private final String complaint;

    Kind(String complaint) {
      this.complaint = complaint;
    }
  }

  private Schema() {}

  /** All or nothing, and safe when several processes start together. */
  public static Future<Void> prepare(SqlConnection connection, Kind kind) {
    return checkServer(connection)
        .compose(fit -> begin(connection))
        .compose(version -> migrate(connection, version))
        .compose(migrated -> claim(connection, kind))
        .compose(claimed -> require(connection, kind))
        .compose(checked -> connection.query("COMMIT").execute())
        .mapEmpty();
  }

  /** Changes nothing, and fails unless the database was prepared as this kind. */
  public static Future<Void> require(SqlConnection connection, Kind kind) {
    return connection
        .query("SELECT kind FROM installation")
        .execute()
        .map(rows -> Kind.valueOf(rows.iterator().next().getString("kind")))
        .compose(
            found ->
                found == kind
                    ? succeededFuture()
                    : failedFuture(new StartupException(found.complaint)));
  }

  private static Future<Void> checkServer(SqlConnection connection) {
    return connection
        .query(
            """
            SELECT current_setting('server_version_num')::int / 10000 AS major,
                   current_setting('server_encoding') AS encoding,
                   current_setting('fsync') = 'on' AND current_setting('synchronous_commit') <> 'off'
                     AS durable
            """)
        .execute()
        .map(
            rows -> {
              Row server = rows.iterator().next();
              demand(server.getInteger("major") >= OLDEST_SERVER, "PostgreSQL 15 or later");
              demand(server.getString("encoding").equals("UTF8"), "a database encoded in UTF8");
              demand(server.getBoolean("durable"), "fsync and synchronous_commit to be on");
              return null;
            });
  }

  private static void demand(boolean met, String need) {
    if (!met) {
      throw new StartupException("database.url: Kindling needs " + need);
    }
  }

  private static Future<Integer> begin(SqlConnection connection) {
    return connection
        .query(
            """
            BEGIN;
            SELECT pg_advisory_xact_lock(%d);
            CREATE TABLE IF NOT EXISTS migrations (
              version integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())
            """
                .formatted(MIGRATION_LOCK))
        .execute()
        .compose(locked -> connection.query("SELECT count(*) FROM migrations").execute())
        .map(rows -> rows.iterator().next().getInteger(0));
  }

  private static Future<Void> migrate(SqlConnection connection, int version) {
    if (version > MIGRATIONS.size()) {
      return failedFuture(
          new StartupException("the database was written by a newer version of Kindling"));
    }
    if (version == MIGRATIONS.size()) {
      return succeededFuture();
    }
    LOG.info("Applying {}", MIGRATIONS.get(version));
    return connection
        .query(
            read(MIGRATIONS.get(version)) + "INSERT INTO migrations VALUES (" + (version + 1) + ")")
        .execute()
        .compose(applied -> migrate(connection, version + 1));
  }

  private static Future<Void> claim(SqlConnection connection, Kind kind) {
    return connection
        .preparedQuery("INSERT INTO installation (kind) VALUES ($1) ON CONFLICT DO NOTHING")
        .execute(Tuple.of(kind.name()))
        .mapEmpty();
  }

  private static String read(String migration) {
    try {
      return Resources.toString(
          Resources.getResource(Schema.class, "/postgres/" + migration), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
