package kindling.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kindling.testing.Async.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import kindling.testing.Api;
import kindling.testing.JarServer;
import kindling.testing.Person;
import kindling.testing.TestPostgres;
import kindling.testing.TestSocket;
import kindling.testing.Town;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The jar as an operator runs it, on its embedded PostgreSQL. */
class ServeIT {
  @TempDir Path directory;

  private List<String> postmasterFile() throws IOException {
    return Files.readAllLines(directory.resolve("data/postgres/data/postmaster.pid"));
  }

  private ProcessHandle postmaster() throws IOException {
    return ProcessHandle.of(Long.parseLong(postmasterFile().get(0))).orElseThrow();
  }

  private String databaseUrl(String password) throws IOException {
    return "postgresql://kindling:"
        + password
        + "@127.0.0.1:"
        + postmasterFile().get(3)
        + "/postgres";
  }

  @Test
  void itIsSafeByDefaultAndStopsCleanly() throws IOException {
    try (JarServer server = new JarServer(directory)) {
      Api api = server.api();
      assertThat(api.address().getHost()).isEqualTo("127.0.0.1");
      assertThat(api.unchecked("GET", "/", null).expect(200).header("content-security-policy"))
          .contains("default-src 'none'");
      assertThat(
              PosixFilePermissions.toString(
                  Files.getPosixFilePermissions(directory.resolve("data"))))
          .isEqualTo("rwx------");
      assertThatThrownBy(() -> TestPostgres.query(databaseUrl("guess"), "SELECT 1"))
          .hasMessageContaining("28P01");
      String url =
          databaseUrl(Files.readString(directory.resolve("data/secrets/postgres-password")));
      assertThat(
              TestPostgres.query(
                  url,
                  "SELECT setting FROM pg_settings WHERE name IN ('fsync', 'synchronous_commit', 'listen_addresses') ORDER BY name"))
          .extracting(row -> row.getString(0))
          .containsExactly("on", "127.0.0.1", "on");

      JarServer second = new JarServer(directory);
      assertThat(second.awaitExit()).isEqualTo(1);
      assertThat(second.output()).contains("another Kindling process is already using");

      Town.Matched match = new Town(api).match();
      match.ann().send(match.id(), "private", "a private word").expect(201);
      api.post("/v1/auth/code", JsonObject.of("email", "private@example.com")).expect(202);
      stopWithWorkUnderWay(server, match.bob());

      assertThat(directory.resolve("data/postgres/data/postmaster.pid")).doesNotExist();
      assertThat(server.output())
          .doesNotContain("private", match.ann().accessToken(), "WARN ", "ERROR");
    }
    JarServer demo = new JarServer(directory, "--demo", "--data-dir=data");
    assertThat(demo.awaitExit()).isEqualTo(1);
    assertThat(demo.output()).contains("holds real data");
  }

  private static void stopWithWorkUnderWay(JarServer server, Person person) throws IOException {
    URI address = person.api().address();
    try (TestSocket socket = person.connect();
        Socket slow = new Socket(address.getHost(), address.getPort())) {
      String head =
          "PATCH /v1/me HTTP/1.1\r\nhost: test\r\nexpect: 100-continue\r\ncontent-length: 13\r\nauthorization: Bearer ";
      slow.getOutputStream().write((head + person.accessToken() + "\r\n\r\n").getBytes(UTF_8));
      assertThat(slow.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 100");

      server.terminate();
      assertThat(socket.closeCode()).isEqualTo(1001);
      slow.getOutputStream().write("{\"bio\":\"Bye\"}".getBytes(UTF_8));
      assertThat(slow.getInputStream().readAllBytes())
          .asString(UTF_8)
          .contains("HTTP/1.1 200", "Bye");
    }
    server.awaitExit();
  }

  @ParameterizedTest(name = "PostgreSQL killed too: {0}")
  @ValueSource(booleans = {false, true})
  void aKillUnderLoadLosesNothingAcknowledged(boolean databaseToo) throws IOException {
    List<Couple> couples;
    try (JarServer doomed = new JarServer(directory)) {
      couples =
          Lists.partition(new Town(doomed.api()).people(64), 2).stream().map(Couple::new).toList();
      CompletableFuture<?> load =
          CompletableFuture.runAsync(() -> Api.concurrently(couples, Couple::talkUntilCutOff));
      eventually(() -> assertThat(couples).allMatch(couple -> couple.messages.size() > 10));
      ProcessHandle postmaster = postmaster();
      List<ProcessHandle> backends = postmaster.descendants().toList();
      doomed.kill();
      if (databaseToo) {
        postmaster.destroyForcibly();
        backends.forEach(ProcessHandle::destroyForcibly);
      }
      load.join();
    }
    try (JarServer restarted = new JarServer(directory)) {
      Api api = restarted.api();
      Api.concurrently(couples, couple -> couple.verifyOn(api));
    }
  }

  @Test
  void aDeadDatabaseIsStartedAgain() throws IOException {
    try (JarServer server = new JarServer(directory)) {
      Town.Matched match = new Town(server.api()).match();
      try (TestSocket socket = match.bob().connect()) {
        postmaster().destroyForcibly();
        socket.next("resync");
      }
      server.api().get("/health/ready").expect(200);
      match.ann().send(match.id(), "after", "Still here").expect(201);
    }
  }

  @Test
  void anUnknownSettingStopsTheStartWithItsName() throws IOException {
    Files.writeString(directory.resolve("mine.yaml"), "limits: {likesPerDya: 5}");
    JarServer server = new JarServer(directory, "--config=mine.yaml");
    assertThat(server.awaitExit()).isEqualTo(1);
    assertThat(server.output().strip())
        .isEqualTo("kindling: limits.likesPerDya in mine.yaml is not a setting");
  }

  /** Two people who match, then write and swipe without end, noting what was acknowledged. */
  private static final class Couple {
    private final Person ann;
    private final List<JsonObject> messages = new CopyOnWriteArrayList<>();
    private final List<String> passes = new ArrayList<>();
    private final String matchId;

    Couple(List<Person> people) {
      this.ann = people.get(0);
      this.matchId = ann.matchWith(people.get(1));
    }

    Couple talkUntilCutOff() {
      try {
        while (true) {
          String fresh = UUID.randomUUID().toString();
          messages.add(ann.send(matchId, fresh, "Hello").expect(201).json());
          ann.swipe(fresh, "pass").expect(200);
          passes.add(fresh);
        }
      } catch (UncheckedIOException killed) {
        return this;
      }
    }

    Couple verifyOn(Api api) {
      Person back = ann.on(api);
      for (JsonObject message : messages) {
        assertThat(back.send(matchId, message.getString("clientId"), "Hello").expect(200).json())
            .isEqualTo(message);
      }
      passes.forEach(target -> back.swipe(target, "like").expect(409));
      return this;
    }
  }
}
