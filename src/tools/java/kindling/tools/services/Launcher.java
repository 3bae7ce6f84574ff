package kindling.tools.services;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A directory of processes that belong together. Data already in it is kept. */
public final class Launcher {
  private final Path directory;
  private final boolean detached;

  private Launcher(Path directory, boolean detached) throws IOException {
    if (!Files.exists(Path.of("/proc/self/stat"))) {
      throw new IOException("Running services without Docker needs Linux");
    }
    this.directory = Files.createDirectories(directory).toRealPath();
    this.detached = detached;
  }

  /** Its processes die with this JVM, however that ends. */
  public static Launcher attached(Path directory) throws IOException {
    return new Launcher(directory, false);
  }

  /** Its processes outlive this JVM, until a launcher on the same directory ends them. */
  public static Launcher detached(Path directory) throws IOException {
    return new Launcher(directory, true);
  }

  /** An attached launcher in a new directory, which is deleted when this JVM exits. */
  public static Launcher temporary() throws IOException {
    Path directory = Files.createTempDirectory("kindling-services-");
    // Root runs Elasticsearch as another user, who has to pass through.
    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx--x--x"));
    Launcher launcher = attached(directory);
    Runtime.getRuntime().addShutdownHook(new Thread(launcher::discard));
    return launcher;
  }

  public Home home(String name) throws IOException {
    return new Home(directory.resolve(name), detached);
  }

  /** The pid of each running process, by name. */
  public Map<String, Long> running() throws IOException {
    Map<String, Long> pids = new TreeMap<>();
    for (Home home : homes()) {
      home.running().ifPresent(tree -> pids.put(home.name(), tree.root().pid()));
    }
    return pids;
  }

  /** Stops those of the named processes that are running, side by side, and keeps their data. */
  public void stop(List<String> names) throws IOException {
    List<Home> named = homes().stream().filter(home -> names.contains(home.name())).toList();
    Waiting.inParallel(trees(named), tree -> tree.stop(ManagedProcess.STOP_GRACE));
  }

  public void stopAll() throws IOException {
    stop(List.copyOf(running().keySet()));
  }

  /** Kills every process and deletes its home. Other files in the directory are left alone. */
  public void wipeAll() throws IOException {
    Waiting.inParallel(trees(homes()), ProcessTree::kill);
    for (Home home : homes()) {
      MoreFiles.deleteRecursively(home.directory());
    }
  }

  private List<Home> homes() throws IOException {
    List<Home> homes = new ArrayList<>();
    try (Stream<Path> entries = Files.list(directory)) {
      for (Path entry : entries.filter(Home::isAt).toList()) {
        homes.add(new Home(entry, detached));
      }
    }
    return homes;
  }

  private static List<ProcessTree> trees(List<Home> homes) throws IOException {
    List<ProcessTree> trees = new ArrayList<>();
    for (Home home : homes) {
      home.running().ifPresent(trees::add);
    }
    return trees;
  }

  private void discard() {
    try {
      wipeAll();
      MoreFiles.deleteRecursively(directory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
