package kindling.tools.services;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The JDK 17 that runs the Java services. Cassandra 5.0 does not start on later ones. */
final class Jdk {
  private static final Path SYSTEM_JDKS = Path.of("/usr/lib/jvm");

  private Jdk() {}

  static Path home() throws IOException {
    List<Path> candidates = new ArrayList<>();
    Stream.ofNullable(System.getenv("JAVA17_HOME")).map(Path::of).forEach(candidates::add);
    candidates.add(Path.of(System.getProperty("java.home")));
    if (Files.isDirectory(SYSTEM_JDKS)) {
      try (Stream<Path> installed = Files.list(SYSTEM_JDKS)) {
        installed.sorted().forEach(candidates::add);
      }
    }
    for (Path candidate : candidates) {
      Path release = candidate.resolve("release");
      if (Files.exists(release) && Files.readString(release).contains("JAVA_VERSION=\"17")) {
        return candidate.toAbsolutePath();
      }
    }
    throw new IOException(
        "The services need a JDK 17. Install one (apt install openjdk-17-jdk-headless), or set"
            + " JAVA17_HOME to where it is.");
  }

  /** Tests favour a quick start. Detached services may be put under load, and get the full JIT. */
  static List<String> options(Home home, int heapMegabytes) {
    return List.of(
        "-Xms" + heapMegabytes + "m",
        "-Xmx" + heapMegabytes + "m",
        "-XX:+ExitOnOutOfMemoryError",
        "-XX:TieredStopAtLevel=" + (home.isDetached() ? 4 : 1));
  }

  /** A command line that lacks only the main class. */
  static List<String> command(Home home, int heapMegabytes, Path jars) throws IOException {
    List<String> words = command(home(), home, heapMegabytes);
    words.addAll(List.of("-cp", jars + "/*"));
    return words;
  }

  static List<String> command(Path jdk, Home home, int heapMegabytes) {
    List<String> words = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
    words.addAll(options(home, heapMegabytes));
    words.add("-XX:+UseSerialGC");
    return words;
  }
}
