package kindling.tools.services;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

/** Downloads that are shared by all of a user's checkouts, in {@code ~/.cache/kindling}. */
final class Cache {
  private static final String COMPLETE = ".complete";

  private Cache() {}

  static Path directory() throws IOException {
    String configured = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    Path caches =
        configured.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".cache")
            : Path.of(configured).toAbsolutePath();
    return Files.createDirectories(caches.resolve("kindling"));
  }

  static boolean has(String key) throws IOException {
    return Files.exists(directory().resolve(key).resolve(COMPLETE));
  }

  /**
   * Returns the entry's directory, after running the installer on it if nobody has yet. Entries are
   * filled in place and then marked, because a conda environment cannot be moved.
   */
  static synchronized Path fetch(String key, Function<Path, ProcessBuilder> installer)
      throws IOException {
    Path entry = directory().resolve(key);
    if (has(key)) {
      return entry;
    }
    // One lock for all entries: their installers share Maven's and conda's own caches.
    try (FileChannel lock = FileChannel.open(directory().resolve("fetch.lock"), CREATE, WRITE)) {
      lock.lock();
      if (!has(key)) {
        System.err.println("Fetching " + entry);
        if (Files.exists(entry)) {
          MoreFiles.deleteRecursively(entry);
        }
        Log log = new Log(directory().resolve(key + ".log"));
        if (log.capture(installer.apply(entry)).onExit().join().exitValue() != 0) {
          throw log.failure("Could not fetch " + key);
        }
        Files.createFile(entry.resolve(COMPLETE));
      }
    }
    return entry;
  }
}
