package kindling.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** A blocking WebSocket client. It checks every frame that a test takes against openapi.yaml. */
public final class TestSocket implements AutoCloseable {
  private final List<JsonObject> unread = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Integer> closeCode = new CompletableFuture<>();
  private final WebSocket socket;
  private volatile boolean reading = true;

  TestSocket(URI address) {
    this.socket = Api.HTTP.newWebSocketBuilder().buildAsync(address, new Inbox()).join();
  }

  public void send(Object frame) {
    socket.sendText(frame.toString(), true).join();
  }

  public void sendMessage(String matchId, String clientId, String text) {
    send(JsonObject.of("type", "send", "matchId", matchId, "clientId", clientId, "text", text));
  }

  public void sendBinary() {
    socket.sendBinary(ByteBuffer.allocate(1), true).join();
  }

  /** Takes the oldest frame of this type, and leaves the others. */
  public JsonObject next(String type) {
    Async.eventually(
        () -> assertThat(unread).extracting(frame -> frame.getString("type")).contains(type));
    JsonObject frame =
        unread.stream().filter(any -> any.getString("type").equals(type)).findFirst().orElseThrow();
    unread.remove(frame);
    OpenApi.checkFrame(frame);
    return frame;
  }

  /** The types of the frames not yet taken, after a round trip to let stragglers arrive. */
  public List<String> pending() {
    send(JsonObject.of("type", "ping"));
    next("pong");
    return unread.stream().map(frame -> frame.getString("type")).toList();
  }

  /** Reads nothing more, pings included. */
  public void stopReading() {
    reading = false;
  }

  /** Waits for the server to close, and gives its code: 1006 if it sent none. */
  public int closeCode() {
    reading = true;
    socket.request(1);
    return closeCode.orTimeout(Async.PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
  }

  @Override
  public void close() {
    socket.abort();
  }

  private final class Inbox implements WebSocket.Listener {
    private final StringBuilder partial = new StringBuilder();

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
      partial.append(text);
      if (last) {
        unread.add(new JsonObject(partial.toString()));
        partial.setLength(0);
      }
      return readOn(from);
    }

    @Override
    public CompletionStage<?> onPing(WebSocket from, ByteBuffer message) {
      return readOn(from);
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
      closeCode.complete(code);
      return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
      closeCode.complete(1006);
    }

    private CompletionStage<?> readOn(WebSocket from) {
      if (reading) {
        from.request(1);
      }
      return null;
    }
  }
}
