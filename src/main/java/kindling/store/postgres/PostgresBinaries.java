package kindling.store.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kindling.core.StartupException;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.FileUtils;
import org.tukaani.xz.XZInputStream;

/** The PostgreSQL programs that the jar carries, unpacked. */
public final class PostgresBinaries {
  static final String MAJOR_VERSION = "18";

  private final Path home;

  private PostgresBinaries(Path home) {
    this.home = home;
  }

  /** Unpacks into a folder named after the archive's hash, so that an upgrade gets its own. */
  public static PostgresBinaries unpackUnder(Path parent) throws IOException {
    URL archive = archiveForThisMachine();
    Path home = parent.resolve(Resources.asByteSource(archive).hash(Hashing.crc32c()).toString());
    if (!Files.exists(home)) {
      FileUtils.deleteDirectory(parent.toFile());
      Path partial = Files.createDirectories(parent.resolve("partial"));
      extract(archive, partial);
      Files.move(partial, home, StandardCopyOption.ATOMIC_MOVE);
    }
    return new PostgresBinaries(home);
  }

  /** The programs that a running {@code postgres} came with, which may be an older jar's. */
  static PostgresBinaries of(ProcessHandle server) {
    return new PostgresBinaries(
        Path.of(server.info().command().orElseThrow()).resolve("../..").normalize());
  }

  /** PostgreSQL refuses root. Behind these words it runs with none of root's powers. */
  public static List<String> unprivileged() {
    return System.getProperty("user.name").equals("root")
        ? List.of("unshare", "--user")
        : List.of();
  }

  public Path folder() {
    return home.resolve("bin");
  }

  /** Runs a program to its end, and fails with its output if it does. */
  void run(Path directory, String program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(unprivileged());
    command.add(folder().resolve(program).toString());
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
    builder.environment().keySet().retainAll(Set.of("PATH"));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      String advice = output.startsWith("unshare") ? "; run Kindling as an ordinary user" : "";
      throw new IOException(program + " failed: " + output.strip() + advice);
    }
  }

  private static URL archiveForThisMachine() {
    String system = System.getProperty("os.name");
    String processor = System.getProperty("os.arch");
    String platform =
        switch (system + " " + processor) {
          case "Linux amd64" -> "linux-x86_64";
          case "Linux aarch64" -> "linux-arm_64";
          case "Mac OS X aarch64", "Mac OS X x86_64" -> "darwin-arm_64";
          default -> "other";
        };
    URL archive = PostgresBinaries.class.getResource("/postgres-" + platform + ".txz");
    if (archive == null) {
      throw new StartupException(
          "this jar has no PostgreSQL for " + system + " on " + processor + "; set database.url");
    }
    return archive;
  }

  private static void extract(URL archive, Path into) throws IOException {
    try (TarArchiveInputStream tar =
        new TarArchiveInputStream(
            new XZInputStream(new BufferedInputStream(archive.openStream())))) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        Path file = entry.resolveIn(into);
        Files.createDirectories(entry.isDirectory() ? file : file.getParent());
        if (entry.isSymbolicLink()) {
          Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
        } else if (!entry.isDirectory()) {
          Files.copy(tar, file);
          Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
        }
      }
    }
  }
}
