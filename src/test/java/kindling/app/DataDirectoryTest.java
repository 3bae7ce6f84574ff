package kindling.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import kindling.core.StartupException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataDirectoryTest {
  @TempDir Path root;

  private String modeOf(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }

  @Test
  void someoneElsesFolderOfTheSameNameIsLeftAlone() throws IOException {
    Path theirs =
        Files.writeString(
            Files.createDirectory(root.resolve("uploads")).resolve("a.txt"), "precious");

    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(() -> DataDirectory.open(root))
          .isInstanceOf(StartupException.class)
          .hasMessageContaining("uploads");
    }
    assertThat(theirs).hasContent("precious");
  }

  @Test
  void aSharedDirectoryKeepsItsModeWhileOurFoldersArePrivate() throws IOException {
    Files.writeString(root.resolve("notes.txt"), "theirs");
    Files.createDirectory(root.resolve("mail"));
    Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwxr-xr-x"));

    String secret;
    try (DataDirectory first = DataDirectory.open(root)) {
      secret = first.secret("key");
      assertThat(modeOf(first.folder("mail"))).isEqualTo("rwx------");
    }
    try (DataDirectory second = DataDirectory.open(root)) {
      assertThat(second.secret("key")).isEqualTo(secret);
    }
    assertThat(modeOf(root)).isEqualTo("rwxr-xr-x");
    assertThat(modeOf(root.resolve("secrets/key"))).isEqualTo("rw-------");
  }
}
