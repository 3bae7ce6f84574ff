package kindling.store.cassandra;

import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.HEARTBEAT_INTERVAL;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.HEARTBEAT_TIMEOUT;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.METADATA_SCHEMA_REFRESHED_KEYSPACES;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.METADATA_SCHEMA_WINDOW;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.NETTY_IO_SIZE;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.PREPARE_ON_ALL_NODES;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.PROTOCOL_VERSION;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.RECONNECTION_BASE_DELAY;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.RECONNECTION_MAX_DELAY;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.REQUEST_CONSISTENCY;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.REQUEST_LOG_WARNINGS;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.REQUEST_SERIAL_CONSISTENCY;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.REQUEST_TIMEOUT;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.REQUEST_WARN_IF_SET_KEYSPACE;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.SPECULATIVE_EXECUTION_DELAY;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.SPECULATIVE_EXECUTION_MAX;
import static com.datastax.oss.driver.api.core.config.DefaultDriverOption.SPECULATIVE_EXECUTION_POLICY_CLASS;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.ssl.ProgrammaticSslEngineFactory;
import com.google.common.net.HostAndPort;
import io.vertx.core.Vertx;
import io.vertx.core.net.PemTrustOptions;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLContext;

/**
 * How to reach Cassandra.
 *
 * @param datacenter the one region where everything is read and written
 * @param replication of a keyspace that has yet to be created
 * @param username empty for no authentication
 * @param caFile PEM certificates to trust; empty for the JVM's own
 */
public record Ring(
    List<HostAndPort> contactPoints,
    String datacenter,
    String keyspace,
    int replication,
    String username,
    String password,
    boolean tls,
    String caFile,
    Duration timeout) {

  /** Blocks, to resolve names and read certificates. */
  CqlSessionBuilder session(Vertx vertx) throws Exception {
    CqlSessionBuilder session =
        CqlSession.builder().withLocalDatacenter(datacenter).withConfigLoader(driverSettings());
    for (HostAndPort node : contactPoints) {
      session.addContactPoint(new InetSocketAddress(node.getHost(), node.getPort()));
    }
    if (!username.isEmpty()) {
      session.withAuthCredentials(username, password);
    }
    if (tls) {
      session.withSslEngineFactory(
          new ProgrammaticSslEngineFactory(
              trust(vertx), null, /* requireHostnameValidation= */ true));
    }
    return session;
  }

  @Override
  public String toString() {
    return keyspace + " at " + contactPoints;
  }

  private SSLContext trust(Vertx vertx) throws Exception {
    if (caFile.isEmpty()) {
      return SSLContext.getDefault();
    }
    PemTrustOptions authorities = new PemTrustOptions().addCertPath(caFile);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, authorities.getTrustManagerFactory(vertx).getTrustManagers(), null);
    return context;
  }

  private DriverConfigLoader driverSettings() {
    return DriverConfigLoader.programmaticBuilder()
        // Under load the driver failed to decode V5 segments, and dropped the connection each time.
        .withString(PROTOCOL_VERSION, "V4")
        .withString(REQUEST_CONSISTENCY, "LOCAL_QUORUM")
        .withString(REQUEST_SERIAL_CONSISTENCY, "LOCAL_SERIAL")
        .withDuration(REQUEST_TIMEOUT, timeout)
        // These ride out a node that hangs with its connections open.
        .withString(SPECULATIVE_EXECUTION_POLICY_CLASS, "ConstantSpeculativeExecutionPolicy")
        .withInt(SPECULATIVE_EXECUTION_MAX, 2)
        .withDuration(SPECULATIVE_EXECUTION_DELAY, timeout.dividedBy(2))
        .withDuration(HEARTBEAT_INTERVAL, Duration.ofSeconds(2))
        .withDuration(HEARTBEAT_TIMEOUT, timeout.multipliedBy(2))
        .withBoolean(PREPARE_ON_ALL_NODES, false)
        .withDuration(RECONNECTION_BASE_DELAY, Duration.ofMillis(200))
        .withDuration(RECONNECTION_MAX_DELAY, Duration.ofSeconds(3))
        .withStringList(METADATA_SCHEMA_REFRESHED_KEYSPACES, List.of(keyspace))
        .withDuration(METADATA_SCHEMA_WINDOW, Duration.ofMillis(10))
        .withBoolean(REQUEST_WARN_IF_SET_KEYSPACE, false)
        // A server's warning quotes the statement's values.
        .withBoolean(REQUEST_LOG_WARNINGS, false)
        .withInt(NETTY_IO_SIZE, Math.max(1, Runtime.getRuntime().availableProcessors() / 2))
        .withInt(NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
        .withInt(NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
        .build();
  }
}
