package kindling.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.commons.io.FileUtils;

/** Temporary directories that outlive a single test, and go when the JVM does. */
public final class Scratch {
  private static final Deque<AutoCloseable> AT_EXIT = new ArrayDeque<>();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Scratch::cleanUp));
  }

  private Scratch() {}

  public static Path directory() {
    try {
      Path directory = Files.createTempDirectory("kindling-test");
      closeAtExit(() -> FileUtils.deleteQuietly(directory.toFile()));
      return directory;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Things close in reverse order, so a server goes before its database and its directory. */
  public static synchronized <T extends AutoCloseable> T closeAtExit(T resource) {
    AT_EXIT.push(resource);
    return resource;
  }

  private static synchronized void cleanUp() {
    for (AutoCloseable resource : AT_EXIT) {
      try {
        resource.close();
      } catch (Exception e) {
        System.err.println("Could not clean up: " + e);
      }
    }
  }
}
