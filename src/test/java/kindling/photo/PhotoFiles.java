package kindling.photo;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** Looks at what is on disk. */
final class PhotoFiles {
  private PhotoFiles() {}

  static List<String> in(Path folder) {
    return FileUtils.listFiles(folder.toFile(), null, true).stream().map(File::getName).toList();
  }
}
