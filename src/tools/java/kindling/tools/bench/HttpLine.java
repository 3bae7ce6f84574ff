package kindling.tools.bench;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetSocket;
import java.nio.charset.StandardCharsets;

/**
 * One keep-alive connection with one request at a time. It knows just enough HTTP for these two
 * servers, because the load generator shares their processors and a full client costs as much as
 * they.
 */
final class HttpLine {
  private static final String LENGTH = "content-length: ";

  private final NetSocket socket;
  private Promise<String> answer = Promise.promise();
  private String received = "";

  HttpLine(NetSocket socket) {
    this.socket = socket;
    socket.handler(this::receive);
    socket.closeHandler(closed -> answer.tryFail("the server closed a connection"));
  }

  /** Gives the body of a 2xx answer, and fails on any other. Everything is ASCII. */
  Future<String> call(String method, String path, String token, String body) {
    answer = Promise.promise();
    socket.write(
        method
            + " "
            + path
            + " HTTP/1.1\r\nhost: bench\r\nauthorization: Bearer "
            + token
            + "\r\ncontent-type: application/json\r\n"
            + LENGTH
            + body.length()
            + "\r\n\r\n"
            + body);
    return answer.future();
  }

  private void receive(Buffer bytes) {
    String text = bytes.toString(StandardCharsets.ISO_8859_1);
    received = received.isEmpty() ? text : received + text;
    int bodyStart = received.indexOf("\r\n\r\n") + 4;
    if (bodyStart < 4) {
      return;
    }
    int lengthStart = received.indexOf(LENGTH) + LENGTH.length();
    int length = Integer.parseInt(received, lengthStart, received.indexOf('\r', lengthStart), 10);
    if (received.length() == bodyStart + length) {
      String whole = received;
      received = "";
      if (whole.startsWith("HTTP/1.1 2")) {
        answer.complete(whole.substring(bodyStart));
      } else {
        answer.fail(whole);
      }
    }
  }
}
