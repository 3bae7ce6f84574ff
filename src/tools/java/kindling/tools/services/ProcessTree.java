package kindling.tools.services;

import static kindling.tools.services.Waiting.until;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A process and its descendants. Elasticsearch and PostgreSQL do their work in the latter. */
record ProcessTree(ProcessId root, List<ProcessId> members) {
  private static final Duration TIME_TO_DIE = Duration.ofSeconds(60);

  static ProcessTree of(ProcessId root) {
    Stream<ProcessId> descendants =
        ProcessHandle.of(root.pid()).stream()
            .filter(unused -> root.isRunning())
            .flatMap(ProcessHandle::descendants)
            .flatMap(child -> ProcessId.of(child.pid()).stream());
    return new ProcessTree(root, Stream.concat(Stream.of(root), descendants).toList());
  }

  void signalRoot(String signal) throws IOException {
    send(signal, List.of(root));
  }

  void signalAll(String signal) throws IOException {
    send(signal, members);
  }

  void kill() throws IOException {
    signalAll("KILL");
    if (!until(this::hasExited, TIME_TO_DIE)) {
      throw new IOException("Process " + root.pid() + " or a child of it survived SIGKILL");
    }
  }

  /** Asks the root to exit, and kills whatever is left after the grace period. */
  void stop(Duration grace) throws IOException {
    signalAll("CONT");
    signalRoot("TERM");
    if (!until(this::hasExited, grace)) {
      kill();
    }
  }

  private boolean hasExited() {
    return members.stream().noneMatch(ProcessId::isRunning);
  }

  private static void send(String signal, List<ProcessId> targets) throws IOException {
    List<String> command = new ArrayList<>(List.of("sh", "-c", "kill -s \"$0\" \"$@\"", signal));
    targets.stream().filter(ProcessId::isRunning).forEach(id -> command.add("" + id.pid()));
    // The status is of no use: a target may have exited by itself in the meantime.
    new ProcessBuilder(command).redirectError(Redirect.DISCARD).start().onExit().join();
  }
}
