package kindling.tools.services;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Starts, ends and disturbs one command with its child processes. It goes by the record in its
 * {@link Home}, so it also controls a process that another JVM started there.
 */
public final class ManagedProcess implements Service {
  static final Duration START_LIMIT = Duration.ofMinutes(4);
  static final Duration STOP_GRACE = Duration.ofSeconds(30);

  private final Home home;
  private final ProcessBuilder command;
  private final Probe ready;

  ManagedProcess(Home home, ProcessBuilder command, Probe ready) {
    this.home = home;
    this.ready = ready;
    // In a session of its own, a terminal's Ctrl-C and hangup do not reach it.
    List<String> words = new ArrayList<>(List.of("setsid"));
    words.addAll(command.command());
    this.command = new ProcessBuilder(words).directory(home.directory().toFile());
    this.command.environment().clear();
    this.command.environment().putAll(command.environment());
  }

  /** Starts it on the same ports and data as before, and returns once it is ready. */
  @Override
  public synchronized void start() throws IOException {
    if (isRunning()) {
      throw new IOException(home.name() + " is already running in " + home.directory());
    }
    home.requireFreePorts();
    Process process = log().capture(command);
    Optional<ProcessId> id = ProcessId.of(process.pid());
    if (id.isPresent()) {
      id.get().write(home.pidFile());
    }
    if (!home.isDetached()) {
      tieToThisJvm(process);
    }
    if (!Waiting.until(() -> !process.isAlive() || ready.passes(), START_LIMIT)) {
      kill();
      throw log().failure(home.name() + " was not ready in " + START_LIMIT.toSeconds() + " s");
    }
    if (!process.isAlive()) {
      throw log().failure(home.name() + " exited with status " + process.exitValue());
    }
  }

  public boolean isRunning() throws IOException {
    return home.running().isPresent();
  }

  public long pid() throws IOException {
    return running().root().pid();
  }

  public Log log() {
    return home.log();
  }

  /** Sends SIGTERM, then SIGKILL if it takes over 30 seconds. Returns once it is gone. */
  public void stop() throws IOException {
    running().stop(STOP_GRACE);
  }

  /** Sends SIGKILL and returns once it is gone. */
  public void kill() throws IOException {
    running().kill();
  }

  /** Sends SIGSTOP: connections stay open and nothing answers. */
  public void freeze() throws IOException {
    running().signalAll("STOP");
  }

  public void thaw() throws IOException {
    running().signalAll("CONT");
  }

  /** Kills it if it is running and erases its data. The next start is on the same ports. */
  public void wipe() throws IOException {
    if (isRunning()) {
      kill();
    }
    MoreFiles.deleteDirectoryContents(home.data());
  }

  /** Fails when there is nothing to act on, or a fault test could pass without its fault. */
  private ProcessTree running() throws IOException {
    return home.running().orElseThrow(() -> new IOException(home.name() + " is not running"));
  }

  /** A shutdown hook would miss a SIGKILL of this JVM; a shell reading a pipe from it does not. */
  private static void tieToThisJvm(Process process) throws IOException {
    Process watchdog =
        new ProcessBuilder("setsid", "sh", "-c", "read _; kill -s KILL -- -" + process.pid())
            .redirectError(Redirect.DISCARD)
            .start();
    // Through the handle, since Process.destroy also closes the pipe.
    var unused = process.onExit().thenRun(() -> watchdog.toHandle().destroyForcibly());
  }
}
