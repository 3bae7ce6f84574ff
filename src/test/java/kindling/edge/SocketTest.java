package kindling.edge;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import kindling.testing.Api;
import kindling.testing.ApiTest;
import kindling.testing.Async;
import kindling.testing.Person;
import kindling.testing.TestServer;
import kindling.testing.TestSocket;
import kindling.testing.Town;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SocketTest extends ApiTest {
  private static JsonObject auth(String token) {
    return JsonObject.of("type", "auth", "token", token);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"type\":\"ping\"} | 4000",
        "nonsense | 4000",
        "{\"type\":\"auth\",\"token\":\"x\"} | 4200"
      })
  void theFirstFrameMustAuthenticate(String frame, int closeCode) {
    try (TestSocket socket = api.socket()) {
      socket.send(frame);
      assertThat(socket.closeCode()).isEqualTo(closeCode);
    }
  }

  @Test
  void aBadFrameGetsAnErrorAndTheSocketStays() {
    try (TestSocket socket = town.person().connect()) {
      for (String frame :
          List.of(
              "",
              "[",
              "[]",
              "null",
              "{}",
              "{\"type\":\"dance\"}",
              "{\"type\":\"send\",\"clientId\":7}",
              "[".repeat(5000))) {
        socket.send(frame);
        assertThat(socket.next("error").getString("code")).as(frame).isEqualTo("invalid_request");
      }
    }
  }

  @Test
  void framesHaveASizeLimitAndAreText() {
    Person ann = town.person();
    String ping = "{\"type\":\"ping\"}";
    try (TestSocket socket = ann.connect();
        TestSocket binary = ann.connect()) {
      socket.send(ping + " ".repeat(65_536 - ping.length()));
      socket.next("pong");
      socket.send(ping + " ".repeat(65_537 - ping.length()));
      assertThat(socket.closeCode()).isEqualTo(1009);
      binary.sendBinary();
      assertThat(binary.closeCode()).isEqualTo(1003);
    }
  }

  @Test
  void aSocketCannotChangeItsPerson() {
    try (TestSocket socket = town.person().connect()) {
      socket.send(auth(town.person().accessToken()));
      assertThat(socket.closeCode()).isEqualTo(4200);
    }
  }

  @Test
  void theEleventhSocketDisplacesTheOldest() {
    Person ann = town.person();
    List<TestSocket> sockets = Stream.generate(ann::connect).limit(10).toList();
    assertThat(sockets.get(0).pending()).isEmpty();
    try (TestSocket eleventh = ann.connect()) {
      assertThat(sockets.get(0).closeCode()).isEqualTo(4300);
      assertThat(List.of(sockets.get(1), eleventh)).allMatch(socket -> socket.pending().isEmpty());
    } finally {
      sockets.forEach(TestSocket::close);
    }
  }

  @Test
  void aSocketLastsAsLongAsItsLatestToken() {
    try (TestServer server = TestServer.with()) {
      Person ann = new Town(server.api()).person();
      try (TestSocket renewed = ann.connect();
          TestSocket lapsed = ann.connect()) {
        server.clock().skip(Duration.ofMinutes(14));
        renewed.send(auth(ann.signInAgain().accessToken()));
        renewed.next("ready");
        server.clock().skip(Duration.ofMinutes(2));

        lapsed.send(JsonObject.of("type", "ping"));
        assertThat(lapsed.closeCode()).isEqualTo(4100);
        assertThat(renewed.pending()).isEmpty();
      }
    }
  }

  @Test
  void theSilentAreClosedAndTheIdleAreNot() {
    try (TestServer server =
        TestServer.with("sockets.authTimeout", "2s", "sockets.heartbeat", "1s")) {
      Person ann = new Town(server.api()).person();
      try (TestSocket idle = ann.connect();
          TestSocket dead = ann.connect();
          TestSocket anonymous = server.api().socket()) {
        dead.stopReading();
        assertThat(anonymous.closeCode()).isEqualTo(4000);
        awaitClosed(server.api(), "silent");
        assertThat(idle.pending()).isEmpty();
      }
    }
  }

  @Test
  void aSlowReaderIsCutOffAndLosesNothing() {
    try (TestServer server = TestServer.with()) {
      Town.Matched match = new Town(server.api()).match();
      try (TestSocket slow = match.bob().connect()) {
        slow.stopReading();
        // Retries are pushed again, which fills the socket's buffers without filling the database.
        String text = "😀".repeat(4000);
        Api.concurrently(
            Collections.nCopies(1000, text), same -> match.ann().send(match.id(), "big", same));

        awaitClosed(match.bob().api(), "slow_reader");
        Async.eventually(
            () -> assertThat(metrics(match.bob().api())).contains("kindling_people_online 0.0"));
      }
      assertThat(match.bob().messages(match.id(), "after=0")).hasSize(1);
    }
  }

  private static void awaitClosed(Api api, String reason) {
    Async.eventually(
        () ->
            assertThat(metrics(api))
                .contains("kindling_sockets_closed_total{reason=\"" + reason + "\"} 1.0"));
  }

  private static String metrics(Api api) {
    return api.as(TestServer.ADMIN_KEY).get("/metrics").expect(200).text();
  }
}
