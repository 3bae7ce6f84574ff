package kindling.tools.services;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A Cassandra ring of one or more nodes, whose acknowledged writes survive a SIGKILL. */
public final class Cassandra implements Service {
  public static final String DATACENTER = "datacenter1";

  // Fixed tokens, and every node a seed: the nodes can start together and in any order.
  private static final String SETTINGS =
      """
      cluster_name: kindling
      num_tokens: 1
      initial_token: "%1$s"
      auto_bootstrap: false
      partitioner: org.apache.cassandra.dht.Murmur3Partitioner
      endpoint_snitch: SimpleSnitch
      listen_address: %2$s
      rpc_address: %2$s
      storage_port: %3$d
      native_transport_port: %4$d
      seed_provider:
        - class_name: org.apache.cassandra.locator.SimpleSeedProvider
          parameters:
            - seeds: "%5$s"
      commitlog_sync: batch
      paxos_variant: v2
      auto_snapshot: false
      """;

  private static final String LOGGING =
      """
      <configuration>
        <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
          <encoder><pattern>%date %level [%thread] %logger{0} %message%n</pattern></encoder>
        </appender>
        <root level="INFO"><appender-ref ref="out"/></root>
      </configuration>
      """;

  private static final List<String> PROPERTIES =
      List.of(
          "-Dcassandra-foreground=yes",
          "-Dcassandra.storagedir=data",
          "-Dcassandra.triggers_dir=data",
          "-Dlogback.configurationFile=logback.xml",
          "-Dcassandra.skip_wait_for_gossip_to_settle=0",
          "-Dcassandra.ring_delay_ms=1000",
          "-Dcassandra.superuser_setup_delay_ms=0",
          // A wiped node takes its old place in the ring, and soon asks the others for the schema.
          "-Dcassandra.allow_unsafe_join=true",
          "-Dcassandra.schema_pull_interval_ms=1000");

  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.base/java.io",
          "java.base/java.lang",
          "java.base/java.lang.module",
          "java.base/java.lang.reflect",
          "java.base/java.math",
          "java.base/java.net",
          "java.base/java.nio",
          "java.base/java.util",
          "java.base/java.util.concurrent",
          "java.base/java.util.concurrent.atomic",
          "java.base/jdk.internal.loader",
          "java.base/jdk.internal.math",
          "java.base/jdk.internal.misc",
          "java.base/jdk.internal.module",
          "java.base/jdk.internal.ref",
          "java.base/jdk.internal.reflect",
          "java.base/jdk.internal.util.jar",
          "java.base/sun.nio.ch",
          "java.management.rmi/com.sun.jmx.remote.internal.rmi",
          "java.rmi/sun.rmi.registry",
          "java.rmi/sun.rmi.server",
          "java.sql/java.sql",
          "jdk.management/com.sun.management.internal");

  /** Where clients connect: one contact point per node. */
  public record Endpoint(List<InetSocketAddress> contactPoints, String datacenter) {}

  private final List<ManagedProcess> nodes = new ArrayList<>();
  private final List<InetSocketAddress> contactPoints = new ArrayList<>();
  private final List<String> peers = new ArrayList<>();

  private Cassandra() {}

  /** Kept data must be reopened with the same number of nodes. */
  public static Cassandra in(Launcher launcher, int size) throws IOException {
    if (size < 1) {
      throw new IllegalArgumentException("A ring needs at least one node, not " + size);
    }
    requireSameSize(launcher.home("cassandra-1"), size);
    Path jars = Programs.mavenArtifacts("cassandra");
    Cassandra ring = new Cassandra();
    List<Home> homes = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      Home home = launcher.home("cassandra-" + (i + 1));
      homes.add(home);
      ring.peers.add(Ports.LOOPBACK + ":" + home.port("storage"));
    }
    for (int i = 0; i < size; i++) {
      ring.addNode(homes.get(i), token(i, size), jars);
    }
    return ring;
  }

  public Endpoint endpoint() {
    return new Endpoint(List.copyOf(contactPoints), DATACENTER);
  }

  /** In the order of the contact points. */
  public List<ManagedProcess> nodes() {
    return List.copyOf(nodes);
  }

  /** Returns once every node accepts clients and has seen all the others come up. */
  @Override
  public void start() throws IOException {
    Service.startAll(nodes);
    for (int i = 0; i < nodes.size(); i++) {
      Log log = nodes.get(i).log();
      for (String peer : peers) {
        if (!peer.equals(peers.get(i))
            && !Waiting.until(log.contains(peer + " is now UP"), ManagedProcess.START_LIMIT)) {
          throw log.failure("Cassandra node " + (i + 1) + " did not find " + peer);
        }
      }
    }
  }

  /** With other tokens, kept rows would sit on nodes that no longer own them. */
  private static void requireSameSize(Home first, int size) throws IOException {
    int kept = first.remember("ring-size", size);
    if (kept != size) {
      throw new IOException(
          "The kept data is for a Cassandra ring of %d, not %d. Use that size, or start afresh."
              .formatted(kept, size));
    }
  }

  private void addNode(Home home, long token, Path jars) throws IOException {
    int port = home.port("client");
    String seeds = String.join(",", peers);
    Path settings =
        home.write(
            "cassandra.yaml",
            SETTINGS.formatted(token, Ports.LOOPBACK, home.port("storage"), port, seeds));
    home.write("logback.xml", LOGGING);

    List<String> words = Jdk.command(home, 512, jars);
    words.add("-javaagent:" + jars.resolve("jamm.jar"));
    words.add("-Dcassandra.config=" + settings.toUri());
    words.addAll(PROPERTIES);
    OPENED_PACKAGES.forEach(name -> words.add("--add-opens=" + name + "=ALL-UNNAMED"));
    words.add("org.apache.cassandra.service.CassandraDaemon");

    InetSocketAddress address = Ports.address(port);
    contactPoints.add(address);
    nodes.add(home.process(new ProcessBuilder(words), Probe.accepts(address)));
  }

  /** Spreads the nodes evenly over the 64-bit token range. */
  private static long token(int index, int size) {
    return Long.MIN_VALUE + index * Long.divideUnsigned(-1L, size);
  }
}
