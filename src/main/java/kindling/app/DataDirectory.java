package kindling.app;

import static com.google.common.base.Preconditions.checkArgument;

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
import java.util.List;
import java.util.Set;
import kindling.core.StartupException;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;

/** The private directory of one process: its lock, its secrets, and folders for the stores. */
final class DataDirectory implements AutoCloseable {
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");

  private static final String LOCK = "kindling.lock";
  private static final List<String> FOLDERS =
      List.of("mail", "photos", "postgres", "secrets", "unpacked", "uploads");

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
      if (!Files.exists(root.resolve(LOCK))) {
        adopt(root);
      }
      FileChannel lock =
          FileChannel.open(root.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (lock.tryLock() == null) {
        lock.close();
        throw new StartupException("another Kindling process is already using " + root);
      }
      return new DataDirectory(root, lock);
    } catch (IOException e) {
      throw new StartupException("dataDir: cannot use " + path + " (" + e + ")");
    }
  }

  /** Kindling empties some of its folders, so it must not take over anyone else's. */
  private static void adopt(Path root) throws IOException {
    for (String name : FOLDERS) {
      Path folder = root.resolve(name);
      if (Files.exists(folder) && !PathUtils.isEmptyDirectory(folder)) {
        throw new StartupException(
            "dataDir: " + folder + " is not Kindling's; choose an empty directory");
      }
    }
    if (PathUtils.isEmptyDirectory(root)) {
      Files.setPosixFilePermissions(root, OWNER_ONLY);
    }
  }

  Path folder(String name) {
    checkArgument(FOLDERS.contains(name), name);
    try {
      return Files.setPosixFilePermissions(Files.createDirectories(root.resolve(name)), OWNER_ONLY);
    } catch (IOException e) {
      throw new StartupException("dataDir: cannot create " + name, e);
    }
  }

  /** A folder for what a killed process may have left behind, and nobody needs. */
  Path emptyFolder(String name) {
    FileUtils.deleteQuietly(folder(name).toFile());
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
