package kindling.edge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import kindling.testing.ApiTest;
import kindling.testing.Async;
import org.junit.jupiter.api.Test;

/** Frames that no WebSocket library would send. */
class RawSocketTest extends ApiTest {
  private static final int TEXT = 0x81;
  private static final int PING = 0x89;

  private Socket connect() throws IOException {
    Socket socket = new Socket(api.address().getHost(), api.address().getPort());
    socket.setSoTimeout((int) Async.PATIENCE.toMillis());
    String upgrade =
        """
        GET /v1/ws HTTP/1.1\r
        host: test\r
        connection: upgrade\r
        upgrade: websocket\r
        sec-websocket-version: 13\r
        sec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r
        \r
        """;
    socket.getOutputStream().write(upgrade.getBytes(UTF_8));
    readUntil(socket, "\r\n\r\n");
    String auth = JsonObject.of("type", "auth", "token", town.person().accessToken()).encode();
    socket.getOutputStream().write(frame(TEXT, auth.getBytes(UTF_8)));
    readUntil(socket, "ready\"}");
    return socket;
  }

  /** A short frame under an all-zero mask. */
  private static byte[] frame(int kind, byte[] payload) {
    return ByteBuffer.allocate(6 + payload.length)
        .put((byte) kind)
        .put((byte) (0x80 | payload.length))
        .putInt(0)
        .put(payload)
        .array();
  }

  private static String readUntil(Socket socket, String end) throws IOException {
    StringBuilder read = new StringBuilder();
    while (!read.toString().endsWith(end)) {
      int next = socket.getInputStream().read();
      assertThat(next).as("closed after " + read).isNotNegative();
      read.append((char) next);
    }
    return read.toString();
  }

  @Test
  void pongsThatNobodyReadsDoNotPileUp() throws IOException {
    byte[] ping = frame(PING, new byte[125]);
    try (Socket socket = connect()) {
      assertThatThrownBy(
              () -> {
                for (int i = 0; i < 5_000_000; i++) {
                  socket.getOutputStream().write(ping);
                }
              })
          .isInstanceOf(IOException.class);
    }
  }

  @Test
  void textThatIsNotUtf8IsRefusedAndFragmentsAreJoined() throws IOException {
    try (Socket socket = connect()) {
      socket.getOutputStream().write(frame(TEXT, new byte[] {'"', (byte) 0xe9, '"'}));
      assertThat(readUntil(socket, "}")).contains("frame is not UTF-8");

      socket.getOutputStream().write(frame(0x01, "{\"type\":".getBytes(UTF_8)));
      socket.getOutputStream().write(frame(0x80, "\"ping\"}".getBytes(UTF_8)));
      assertThat(readUntil(socket, "}")).contains("pong");
    }
  }
}
