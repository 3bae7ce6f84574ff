package kindling.app;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;
import kindling.core.StartupException;
import org.apache.commons.io.FileUtils;

/** The private directory of one process: its lock, its secrets, and folders for the stores. */
final class DataDirectory implements AutoCloseable {
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");

  private final Path root;
  private final FileChannel lock;

  private DataDirectory(Path root, FileChannel lock) {
    this.root = root;
    this.lock = lock;
  }

  /** The operating system frees the lock however the process ends. */
  static DataDirectory open(Path path) {
    try {
      Path root = Files.createDirectories(path).toRealPath();
      Files.setPosixFilePermissions(root, OWNER_ONLY);
      FileChannel lock =
          FileChannel.open(
              root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (lock.tryLock() == null) {
        lock.close();
        throw new StartupException("another Kindling process is already using " + root);
      }
      return new DataDirectory(root, lock);
    } catch (IOException e) {
      throw new StartupException("dataDir: cannot use " + path + " (" + e + ")");
    }
  }

  Path folder(String name) {
    try {
      return Files.createDirectories(
          root.resolve(name), PosixFilePermissions.asFileAttribute(OWNER_ONLY));
    } catch (IOException e) {
      throw new StartupException("dataDir: cannot create " + name, e);
    }
  }

  /** A folder for what a killed process may have left behind, and nobody needs. */
  Path emptyFolder(String name) {
    FileUtils.deleteQuietly(root.resolve(name).toFile());
    return folder(name);
  }

  /** A random secret, generated on first use and on disk before it is used. */
  String secret(String name) {
    Path file = folder("secrets").resolve(name);
    try {
      if (!Files.exists(file)) {
        byte[] random = new byte[32];
        new SecureRandom().nextBytes(random);
        // A temporary file is readable by its owner alone.
        Path partial = Files.createTempFile(file.getParent(), name, ".partial");
        Files.writeString(
            partial,
            HexFormat.of().formatHex(random),
            StandardOpenOption.WRITE,
            StandardOpenOption.SYNC);
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
      }
      String secret = Files.readString(file).strip();
      if (secret.length() < 32) {
        throw new StartupException(file + " is damaged: it must hold 32 characters or more");
      }
      return secret;
    } catch (IOException e) {
      throw new StartupException("dataDir: cannot keep the secret " + name, e);
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
