package kindling.app;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Where every command takes its settings from. */
final class ConfigOption {
  @Option(names = "--config", paramLabel = "FILE", description = "YAML settings; later files win.")
  List<Path> files = new ArrayList<>();

  /** Lays the files over the values, and the environment over the files. */
  SettingValues over(SettingValues values) {
    files.forEach(values::withFile);
    return values.withEnvironment(System.getenv());
  }
}
