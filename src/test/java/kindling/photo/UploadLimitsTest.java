package kindling.photo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import kindling.testing.Answer;
import kindling.testing.Async;
import kindling.testing.Person;
import kindling.testing.Scratch;
import kindling.testing.TestServer;
import kindling.testing.Town;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Uploads that are too many, too slow or endless. */
@Tag("api")
class UploadLimitsTest {
  @Test
  void aFullIntakeRefusesAtOnceAndRecoversWhenASenderLeaves() throws IOException {
    try (TestServer server = TestServer.with("photos.maxUploads", "1")) {
      Town town = new Town(server.api());
      Person ann = town.person();
      try (Socket slow = begin(town.person().on(ann.api()), "Content-Length: 5000")) {
        slow.getOutputStream().write(new byte[100]);
        Async.eventually(() -> assertThat(spooled(server)).hasSize(1));
        ann.upload(Pictures.jpeg(0)).expectProblem(429, "overloaded");
      }
      Async.eventually(() -> ann.upload(Pictures.jpeg(0)).expect(201));
      assertThat(spooled(server)).isEmpty();

      try (Socket endless = begin(ann, "Transfer-Encoding: chunked")) {
        endless.getOutputStream().write(Markup.ascii("7000000\r\n"));
        endless.getOutputStream().write(new byte[26 * 1024 * 1024]);
        assertThat(statusLine(endless)).isEqualTo("HTTP/1.1 413");
      }
      assertThat(spooled(server)).isEmpty();
    }
  }

  @Test
  void aStalledUploadTimesOut() throws IOException {
    try (TestServer server = TestServer.with("photos.uploadTimeout", "200ms");
        Socket stalled = begin(new Town(server.api()).person(), "Content-Length: 5000")) {
      assertThat(statusLine(stalled)).isEqualTo("HTTP/1.1 408");
      assertThat(spooled(server)).isEmpty();
    }
  }

  @Test
  void uploadsAreRateLimitedPerPerson() {
    try (TestServer server =
        TestServer.with("limits.uploads.rate", "1/h", "limits.uploads.burst", "1")) {
      List<Person> people = new Town(server.api()).people(2);
      people.get(0).upload(Pictures.jpeg(0)).expect(201);
      people.get(0).upload(Pictures.jpeg(1)).expectProblem(429, "rate_limited");
      people.get(1).upload(Pictures.jpeg(1)).expect(201);
    }
  }

  @Test
  void withoutLibheifTheRefusalSaysSo() throws Exception {
    try (TestServer server = TestServer.with("photos.libheif", Scratch.directory().toString())) {
      Answer answer =
          new Town(server.api()).person().upload(Pictures.heic(Pictures.jpeg(4), "jpg"));
      assertThat(answer.expectProblem(415, "unsupported_image").text()).contains("libheif");
    }
  }

  private static Socket begin(Person sender, String framing) throws IOException {
    URI server = sender.api().address();
    Socket socket = new Socket(server.getHost(), server.getPort());
    socket.setSoTimeout((int) Async.PATIENCE.toMillis());
    String head =
        "POST /v1/me/photos HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer %s\r\n%s\r\n\r\n"
            .formatted(sender.accessToken(), framing);
    socket.getOutputStream().write(Markup.ascii(head));
    return socket;
  }

  private static String statusLine(Socket socket) throws IOException {
    return new String(socket.getInputStream().readNBytes(12), UTF_8);
  }

  private static List<String> spooled(TestServer server) {
    return PhotoFiles.in(server.dataDir().resolve("uploads"));
  }
}
