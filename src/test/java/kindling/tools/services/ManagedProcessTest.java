package kindling.tools.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManagedProcessTest {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final String WITH_CHILD = "sleep 600 & echo ready; wait";

  @TempDir Path directory;
  private Launcher launcher;
  private Home home;

  @BeforeEach
  void createLauncher() throws IOException {
    launcher = Launcher.attached(directory);
    home = launcher.home("subject");
  }

  @AfterEach
  void leaveNothingRunning() throws IOException {
    launcher.wipeAll();
  }

  @Test
  void killEndsTheChildrenToo() throws IOException {
    ManagedProcess process = started(home, WITH_CHILD);
    List<ProcessId> members = members();

    process.kill();

    assertThat(members).hasSize(2).noneMatch(ProcessId::isRunning);
  }

  @Test
  void freezeAndThawReachTheChildren() throws IOException {
    ManagedProcess process = started(home, WITH_CHILD);

    process.freeze();
    await().atMost(PATIENCE).until(() -> stoppedMembers() == 2);
    process.thaw();
    await().atMost(PATIENCE).until(() -> stoppedMembers() == 0);
  }

  @Test
  void stopLetsEvenAFrozenProcessFinishItsWork() throws IOException {
    ManagedProcess process =
        started(home, "trap 'echo drained; exit' TERM; echo ready; while :; do sleep 0.1; done");
    process.freeze();

    process.stop();

    assertThat(process.log().text()).contains("drained");
    assertThat(process.isRunning()).isFalse();
  }

  @Test
  void stopKillsWhatOutstaysTheGracePeriod() throws IOException {
    ManagedProcess process = started(home, "trap '' TERM; " + WITH_CHILD);

    home.running().orElseThrow().stop(Duration.ofMillis(100));

    assertThat(process.isRunning()).isFalse();
  }

  @Test
  void dataSurvivesARestartButNotAWipe() throws IOException {
    ManagedProcess process = started(home, "echo run >> data/runs; " + WITH_CHILD);
    process.kill();
    process.start();
    assertThat(home.data().resolve("runs")).hasContent("run\nrun");

    process.wipe();
    process.start();
    assertThat(home.data().resolve("runs")).hasContent("run");
  }

  @Test
  void aFailedStartShowsTheEndOfTheLog() {
    assertThatIOException()
        .isThrownBy(() -> started(home, "echo first; seq 100; echo no disk >&2; exit 3"))
        .withMessageContainingAll("subject exited with status 3", "no disk")
        .withMessageNotContaining("first");
  }

  @Test
  void refusesASecondStartAndAFaultWithNoTarget() throws IOException {
    ManagedProcess process = started(home, WITH_CHILD);
    assertThatIOException().isThrownBy(process::start).withMessageContaining("already running");

    process.kill();
    assertThatIOException().isThrownBy(process::freeze).withMessageContaining("not running");
  }

  @Test
  void remembersItsPortAndNoticesWhenItIsTaken() throws IOException {
    int port = home.port("http");
    assertThat(Launcher.attached(directory).home("subject").port("http")).isEqualTo(port);

    try (ServerSocket stranger = new ServerSocket(port, 1, Ports.address(port).getAddress())) {
      assertThatIOException()
          .isThrownBy(() -> started(home, WITH_CHILD))
          .withMessageContaining("port " + stranger.getLocalPort());
    }
  }

  @Test
  void neverSignalsAReusedPid() throws IOException {
    Process stranger = new ProcessBuilder("sleep", "600").start();
    try {
      // The record of an earlier process that had the stranger's pid.
      String earlier = ProcessId.of(ProcessHandle.current().pid()).orElseThrow().birth();
      new ProcessId(stranger.pid(), earlier).write(home.pidFile());

      assertThat(launcher.running()).isEmpty();
      launcher.stop(List.of("subject"));
      launcher.wipeAll();

      assertThat(ProcessId.of(stranger.pid())).isPresent();
    } finally {
      stranger.destroyForcibly();
    }
  }

  @Test
  void wipingEverythingSparesOtherFiles() throws IOException {
    Path other = Files.createDirectories(directory.resolve("notes/data"));

    launcher.wipeAll();

    assertThat(home.directory()).doesNotExist();
    assertThat(other).exists();
  }

  @Test
  void onlyDetachedProcessesOutliveAKilledJvm() throws IOException {
    Home owner = launcher.home("owner");
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin/java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            Owner.class.getName(),
            directory.toString());
    owner.process(java, owner.log().contains("ready")).start();
    assertThat(launcher.running()).containsOnlyKeys("owner", "attached", "detached");

    owner.running().orElseThrow().signalRoot("KILL");

    await()
        .atMost(PATIENCE)
        .untilAsserted(() -> assertThat(launcher.running()).containsOnlyKeys("detached"));
    launcher.stopAll();
    assertThat(launcher.running()).isEmpty();
  }

  static final class Owner {
    public static void main(String[] arguments) throws Exception {
      Path directory = Path.of(arguments[0]);
      started(Launcher.attached(directory).home("attached"), WITH_CHILD);
      started(Launcher.detached(directory).home("detached"), "echo ready; exec sleep 600");
      System.out.println("ready");
      Thread.sleep(600_000);
    }

    private Owner() {}
  }

  private static ManagedProcess started(Home home, String script) throws IOException {
    ManagedProcess process =
        home.process(new ProcessBuilder("sh", "-c", script), home.log().contains("ready"));
    process.start();
    return process;
  }

  private List<ProcessId> members() throws IOException {
    return home.running().orElseThrow().members();
  }

  private int stoppedMembers() throws IOException {
    int stopped = 0;
    for (ProcessId member : members()) {
      if (Files.readString(Path.of("/proc/" + member.pid() + "/status")).contains("(stopped)")) {
        stopped++;
      }
    }
    return stopped;
  }
}
