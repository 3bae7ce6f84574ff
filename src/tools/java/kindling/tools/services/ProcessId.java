package kindling.tools.services;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Names one process for good, where a pid alone may be reused.
 *
 * @param birth the boot and the clock tick in which it started. The JDK's start instant would not
 *     do: it shifts when the wall clock is set.
 */
record ProcessId(long pid, String birth) {
  // Positions in /proc/<pid>/stat, counted from the field after the command name.
  private static final int STATE = 0;
  private static final int THREADS = 17;
  private static final int START_TICK = 19;

  /** The process that has this pid now, unless it has exited. */
  static Optional<ProcessId> of(long pid) {
    try {
      String stat =
          Files.readString(Path.of("/proc/" + pid + "/stat"), StandardCharsets.ISO_8859_1);
      List<String> fields = Splitter.on(' ').splitToList(stat.substring(stat.lastIndexOf(')') + 2));
      // A zombie holds its ports and files until its last thread is gone.
      if (fields.get(STATE).equals("Z") && fields.get(THREADS).equals("1")) {
        return Optional.empty();
      }
      String boot = Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
      return Optional.of(new ProcessId(pid, boot + "/" + fields.get(START_TICK)));
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  static Optional<ProcessId> read(Path file) throws IOException {
    List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
    return lines.size() == 2
        ? Optional.of(new ProcessId(Long.parseLong(lines.get(0)), lines.get(1)))
        : Optional.empty();
  }

  void write(Path file) throws IOException {
    Files.write(file, List.of(Long.toString(pid), birth));
  }

  boolean isRunning() {
    return of(pid).equals(Optional.of(this));
  }
}
