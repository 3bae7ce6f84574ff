package kindling.store.cassandra;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.type.codec.TypeCodecs;
import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kindling.core.StartupException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings a keyspace up to this version. Pods that start together need no lock, because they all
 * make the very same changes: each statement says {@code IF NOT EXISTS}, and a table's id follows
 * from its name. Left to Cassandra, two nodes could each give one table an id of their own.
 *
 * <p>It blocks, so it runs on a worker thread.
 */
final class Schema {
  private static final Logger LOG = LoggerFactory.getLogger(Schema.class);
  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static final Pattern NEW_TABLE = Pattern.compile("CREATE TABLE IF NOT EXISTS (\\w+)");
  private static final String LEDGER =
      """
      CREATE TABLE IF NOT EXISTS migrations (version int PRIMARY KEY, applied_at timestamp)
      WITH comment = 'Kindling'
      """;
  // Append only: a released migration never changes.
  private static final List<String> MIGRATIONS = List.of("001-swipes-and-pairs.cql");

  private final CqlSession session;
  private final Ring ring;

  Schema(CqlSession session, Ring ring) {
    this.session = session;
    this.ring = ring;
  }

  /** Leaves the session in the keyspace. With nothing to do, it needs no right to create. */
  void prepare() throws IOException, InterruptedException {
    if (session.getMetadata().getKeyspace(ring.keyspace()).isEmpty()) {
      change(
          """
          CREATE KEYSPACE IF NOT EXISTS "%s"
          WITH replication = {'class': 'NetworkTopologyStrategy', %s: %d}
          """
              .formatted(
                  ring.keyspace(), TypeCodecs.TEXT.format(ring.datacenter()), ring.replication()));
    }
    awaitAgreement();
    session.execute("USE \"" + ring.keyspace() + "\"");
    if (session
        .getMetadata()
        .getKeyspace(ring.keyspace())
        .flatMap(found -> found.getTable("migrations"))
        .isEmpty()) {
      change(LEDGER);
    }
    awaitAgreement();
    int version = execute("SELECT version FROM migrations").size();
    if (version > MIGRATIONS.size()) {
      throw new StartupException("the keyspace was written by a newer version of Kindling");
    }
    for (; version < MIGRATIONS.size(); version++) {
      LOG.info("Applying {}", MIGRATIONS.get(version));
      for (String statement : statementsOf(MIGRATIONS.get(version))) {
        change(statement);
        awaitAgreement();
      }
      execute(
          "INSERT INTO migrations (version, applied_at) VALUES (%d, toTimestamp(now()))"
              .formatted(version + 1));
    }
  }

  private void change(String cql) {
    Matcher table = NEW_TABLE.matcher(cql);
    execute(table.find() ? cql + " AND id = '" + idOf(table.group(1)) + "'" : cql);
  }

  private UUID idOf(String table) {
    return UUID.nameUUIDFromBytes((ring.keyspace() + "." + table).getBytes(UTF_8));
  }

  private List<Row> execute(String cql) {
    return session.execute(SimpleStatement.newInstance(cql).setTimeout(TIMEOUT)).all();
  }

  // The driver's own check goes by gossip, which can still show every node on the old version just
  // after another pod's change. So this asks the nodes themselves.
  private void awaitAgreement() throws InterruptedException {
    long deadline = System.nanoTime() + TIMEOUT.toNanos();
    while (session.getMetadata().getNodes().values().stream()
            .flatMap(this::versionOn)
            .distinct()
            .count()
        > 1) {
      if (System.nanoTime() - deadline > 0) {
        throw new StartupException(
            "Cassandra's nodes disagree on the schema; see nodetool describecluster");
      }
      Thread.sleep(100);
    }
  }

  private Stream<UUID> versionOn(Node node) {
    try {
      return session
          .execute(
              SimpleStatement.newInstance("SELECT schema_version FROM system.local").setNode(node))
          .all()
          .stream()
          .map(row -> row.getUuid(0));
    } catch (DriverException down) {
      // It fetches the schema from the others when it is back.
      return Stream.empty();
    }
  }

  private static List<String> statementsOf(String migration) throws IOException {
    String script =
        Resources.toString(Resources.getResource(Schema.class, "/cassandra/" + migration), UTF_8);
    return Splitter.on(';')
        .trimResults()
        .omitEmptyStrings()
        .splitToList(script.replaceAll("--.*", ""));
  }
}
