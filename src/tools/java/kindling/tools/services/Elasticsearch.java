package kindling.tools.services;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;

/**
 * One Elasticsearch node, from the only build that Maven Central has. That build has no scripts,
 * {@code _reindex} or {@code _delete_by_query}, and answers {@code GET /} with 405.
 */
public record Elasticsearch(URI url, ManagedProcess process) implements Service {
  public static final String HEALTH_PATH = "/_cluster/health?wait_for_status=yellow&timeout=1s";

  private static final String SETTINGS =
      """
      discovery.type: single-node
      network.host: %s
      http.port: %d
      transport.port: %d
      path.data: ../data
      xpack.security.enabled: false
      telemetry.tracing.enabled: false
      telemetry.metrics.enabled: false
      cluster.routing.allocation.disk.threshold_enabled: false
      """;

  // Elasticsearch refuses to run as root, so root hands the home to the user "nobody".
  private static final String RUN =
      """
      if [ "$(id -u)" = 0 ]; then
        chown -R 65534:65534 data server tmp || exit
        set -- setpriv --reuid=65534 --regid=65534 --clear-groups
        "$@" test -r "$PWD/server/bin/elasticsearch" -a -x "$ES_JAVA_HOME/bin/java" || {
          echo "Under root, the user nobody must be able to reach $PWD and $ES_JAVA_HOME."
          exit 1
        }
      fi
      exec "$@" bash "$PWD/server/bin/elasticsearch"
      """;

  public static Elasticsearch in(Launcher launcher) throws IOException {
    Home home = launcher.home("elasticsearch");
    // A copy per launch: the server writes to its installation, and "nobody" cannot read the cache.
    Path server = home.directory().resolve("server");
    if (!Files.exists(server)) {
      unpack(Programs.mavenArtifacts("elasticsearch").resolve("elasticsearch.zip"), server);
    }
    int port = home.port("http");
    home.write(
        "server/config/elasticsearch.yml",
        SETTINGS.formatted(Ports.LOOPBACK, port, home.port("transport")));

    ProcessBuilder command = new ProcessBuilder("sh", "-c", RUN);
    Path temporary = Files.createDirectories(home.directory().resolve("tmp"));
    command.environment().put("ES_TMPDIR", temporary.toString());
    command.environment().put("ES_PATH_CONF", server.resolve("config").toString());
    command.environment().put("ES_JAVA_HOME", Jdk.home().toString());
    command.environment().put("ES_JAVA_OPTS", String.join(" ", Jdk.options(home, 512)));
    URI url = Http.loopback(port);
    return new Elasticsearch(url, home.process(command, Probe.answers(url.resolve(HEALTH_PATH))));
  }

  @Override
  public void start() throws IOException {
    process.start();
  }

  /** Unpacks the archive's single top directory as the target, which appears only when whole. */
  private static void unpack(Path archive, Path target) throws IOException {
    Path partial = Files.createDirectories(Path.of(target + ".partial"));
    try (FileSystem zip = FileSystems.newFileSystem(archive);
        Stream<Path> entries = Files.walk(zip.getPath("/"))) {
      for (Path entry : entries.filter(path -> path.getNameCount() > 1).toList()) {
        Path copy = partial.resolve(entry.subpath(1, entry.getNameCount()).toString());
        if (Files.isDirectory(entry)) {
          Files.createDirectories(copy);
        } else {
          Files.copy(entry, copy, StandardCopyOption.REPLACE_EXISTING);
        }
      }
    }
    Files.move(partial, target);
  }
}
