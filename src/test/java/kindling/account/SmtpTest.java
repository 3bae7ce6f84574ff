package kindling.account;

import static kindling.account.SignInTest.askForCode;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import kindling.testing.TestServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.wiser.Wiser;

@Tag("api")
class SmtpTest {
  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0)) {
      return socket.getLocalPort();
    }
  }

  private static Wiser mailServer(int port) {
    return Wiser.accepter((from, recipient) -> !recipient.startsWith("unknown"))
        .server(SMTPServer.port(port).bindAddress(InetAddress.getLoopbackAddress()));
  }

  private static TestServer server(int port, String security) {
    return TestServer.with(
        "mail.host",
        "127.0.0.1",
        "mail.port",
        "" + port,
        "mail.security",
        security,
        "limits.codesPerAddress.rate",
        "1/h",
        "limits.codesPerAddress.burst",
        "1",
        "mail.from",
        "Kindling <hello@example.com>");
  }

  @Test
  void askingAgainWorksOnceTheMailServerIsBack() throws Exception {
    int port = freePort();
    Wiser mail = mailServer(port);
    try (TestServer server = server(port, "none")) {
      askForCode(server.api(), "ann@example.com").expectProblem(503, "unavailable");

      mail.start();
      askForCode(server.api(), "ann@example.com").expect(202);
      askForCode(server.api(), "unknown@example.com").expect(202);

      assertThat(mail.getMessages()).hasSize(1);
      assertThat(mail.getMessages().get(0).getEnvelopeReceiver()).isEqualTo("ann@example.com");
      String body = mail.getMessages().get(0).getMimeMessage().getContent().toString();
      SignInTest.redeem(server.api(), "ann@example.com", SignInTest.codeIn(body)).expect(200);
    } finally {
      mail.stop();
    }
  }

  @Test
  void aCodeNeverFallsBackToPlainText() throws Exception {
    int port = freePort();
    Wiser mail = mailServer(port);
    mail.start();
    try (TestServer server = server(port, "starttls")) {
      askForCode(server.api(), "ann@example.com").expect(503);
      assertThat(mail.getMessages()).isEmpty();
    } finally {
      mail.stop();
    }
  }
}
