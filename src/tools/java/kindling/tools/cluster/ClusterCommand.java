package kindling.tools.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kindling.tools.services.Launcher;
import kindling.tools.services.Service;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code bin/cluster}. */
@Command(
    name = "bin/cluster",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    description = "Runs real services and two pods on this machine, without Docker.")
public final class ClusterCommand {
  private static final int FIRST_PORT = 8081;
  private static final String USER = System.getProperty("user.name");

  // Not in the checkout: under root, Elasticsearch runs as a user who cannot enter /root.
  @Option(
      names = "--dir",
      scope = ScopeType.INHERIT,
      description = "Holds data and logs. Default ${DEFAULT-VALUE}.")
  Path directory = Path.of("/var/tmp/kindling-cluster-" + USER);

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new ClusterCommand())
            .setExecutionExceptionHandler(ClusterCommand::explain)
            .execute(arguments));
  }

  @Command(
      description = "Starts everything, and returns when it is ready. KINDLING_* is passed on.")
  void up(
      @Option(names = "--keep", description = "Keep the last run's data.") boolean keep,
      @Option(names = "--load-test", description = "Put every limit out of reach.")
          boolean loadTest,
      @Option(names = "--ring", description = "Run three Cassandra nodes.") boolean ring)
      throws IOException {
    Launcher launcher = launcher();
    if (!launcher.running().isEmpty()) {
      throw new IOException(
          launcher.running().keySet() + " still run in " + directory + "; first bin/cluster down");
    }
    if (!keep) {
      launcher.wipeAll();
    }
    try {
      report(start(LocalCluster.in(launcher, ring ? 3 : 1), loadTest));
    } catch (IOException | RuntimeException e) {
      stop(launcher);
      throw e;
    }
  }

  @Command(description = "Stops what up started. The data stays until the next up.")
  void down() throws IOException {
    Launcher launcher = launcher();
    int running = launcher.running().size();
    stop(launcher);
    System.out.println(running == 0 ? "Nothing was running" : "Stopped " + running + " processes");
  }

  private static List<LocalCluster.Pod> start(LocalCluster cluster, boolean loadTest)
      throws IOException {
    List<LocalCluster.Pod> pods = new ArrayList<>();
    for (String name : LocalCluster.POD_NAMES) {
      pods.add(cluster.pod(name, FIRST_PORT + pods.size(), loadTest, Map.of()));
    }
    System.err.println("Starting the services");
    cluster.start();
    System.err.println("Starting the pods");
    Service.startAll(pods);
    return pods;
  }

  private static void stop(Launcher launcher) throws IOException {
    launcher.stop(LocalCluster.POD_NAMES);
    launcher.stopAll();
  }

  private void report(List<LocalCluster.Pod> pods) {
    for (LocalCluster.Pod pod : pods) {
      System.out.println(
          "A pod is ready at " + pod.address() + ", with its mail in " + pod.dataDir() + "/mail");
    }
    System.out.println("Logs are in " + directory + "/*/output.log");
  }

  /** Whoever owns the directory chooses what is run and what is killed. */
  private Launcher launcher() throws IOException {
    Files.createDirectories(
        directory,
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx--x--x")));
    if (!Files.getOwner(directory, LinkOption.NOFOLLOW_LINKS).getName().equals(USER)) {
      throw new IOException(directory + " belongs to another user; choose another with --dir");
    }
    return Launcher.detached(directory);
  }

  private static int explain(Exception failure, CommandLine command, CommandLine.ParseResult parsed)
      throws Exception {
    if (!(failure instanceof IOException)) {
      throw failure;
    }
    command.getErr().println("bin/cluster: " + failure.getMessage());
    return 1;
  }
}
