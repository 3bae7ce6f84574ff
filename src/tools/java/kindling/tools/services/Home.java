package kindling.tools.services;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** The working directory of one process: its configuration, ports, data, log and pid. */
public final class Home {
  private static final String MARKER = ".kindling-process";

  private final Path directory;
  private final boolean detached;
  private final Set<Integer> ports = new LinkedHashSet<>();

  Home(Path directory, boolean detached) throws IOException {
    this.directory = directory;
    this.detached = detached;
    Files.createDirectories(data());
    if (!isAt(directory)) {
      write(MARKER, "");
    }
  }

  static boolean isAt(Path directory) {
    return Files.exists(directory.resolve(MARKER));
  }

  public Path directory() {
    return directory;
  }

  /** Where the process should keep what {@link ManagedProcess#wipe} is to erase. */
  public Path data() {
    return directory.resolve("data");
  }

  public Log log() {
    return new Log(directory.resolve("output.log"));
  }

  /** A free loopback port, the same on every later call: services store their own addresses. */
  public int port(String purpose) throws IOException {
    int port = remember(purpose + ".port", Ports.reserve());
    ports.add(port);
    return port;
  }

  /** Fails, now and at every start, if a port that was not chosen here is taken. */
  public void claim(int port) throws IOException {
    ports.add(port);
    requireFreePorts();
  }

  /** Random text, the same on every later call. It is also in the file of that name. */
  public String secret(String name) throws IOException {
    Path file = directory.resolve(name);
    return Files.readString(
        Files.exists(file) ? file : writePrivately(name, UUID.randomUUID().toString()));
  }

  public Path writePrivately(String name, String content) throws IOException {
    // A temporary file is readable by its owner alone.
    Path partial = Files.writeString(Files.createTempFile(directory, name, ".partial"), content);
    return Files.move(partial, directory.resolve(name), StandardCopyOption.ATOMIC_MOVE);
  }

  /** The start of a command line for the Java that runs this. */
  public List<String> java(int heapMegabytes) {
    return Jdk.command(Path.of(System.getProperty("java.home")), this, heapMegabytes);
  }

  public Path write(String name, String content) throws IOException {
    return Files.writeString(directory.resolve(name), content);
  }

  /** A handle that runs the command here, in the foreground. It is not started yet. */
  public ManagedProcess process(ProcessBuilder command, Probe ready) {
    return new ManagedProcess(this, command, ready);
  }

  /** The number kept under this name, which is the proposal if there was none. */
  int remember(String name, int proposal) throws IOException {
    Path file = directory.resolve(name);
    if (!Files.exists(file)) {
      write(name, proposal + "\n");
    }
    return Integer.parseInt(Files.readString(file).strip());
  }

  String name() {
    return directory.getFileName().toString();
  }

  boolean isDetached() {
    return detached;
  }

  Path pidFile() {
    return directory.resolve("pid");
  }

  Optional<ProcessTree> running() throws IOException {
    return ProcessId.read(pidFile()).filter(ProcessId::isRunning).map(ProcessTree::of);
  }

  /** Without this, a stranger on a remembered port would pass for the process being ready. */
  void requireFreePorts() throws IOException {
    for (int port : ports) {
      if (!Ports.isFree(port)) {
        throw new IOException(name() + " needs port " + port + ", which another process is using");
      }
    }
  }
}
