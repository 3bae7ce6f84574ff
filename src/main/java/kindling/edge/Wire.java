package kindling.edge;

import io.micrometer.core.instrument.MeterRegistry;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.ServerWebSocket;
import io.vertx.core.http.WebSocketFrame;
import java.time.Duration;
import java.util.function.Function;

/** A WebSocket's transport: it notices dead peers and cuts off slow ones. One event loop only. */
final class Wire {
  private static final int MAX_UNSENT_BYTES = 1024 * 1024;
  private static final long FLUSH_MILLIS = 2000;

  private final Vertx vertx;
  private final ServerWebSocket socket;
  private final RawConnection connection;
  private final MeterRegistry meters;
  private Buffer partial = Buffer.buffer(0);
  private int silentBeats;
  private boolean closed;

  Wire(Vertx vertx, ServerWebSocket socket, RawConnection connection, MeterRegistry meters) {
    this.connection = connection;
    this.vertx = vertx;
    this.socket = socket;
    this.meters = meters;
  }

  /** Hands over text messages one at a time: until one is done, TCP holds back the next. */
  void listen(Function<byte[], Future<?>> onMessage, Runnable onClosed) {
    socket.setWriteQueueMaxSize(MAX_UNSENT_BYTES);
    socket.exceptionHandler(this::broke);
    socket.shutdownHandler(stopping -> close(CloseCode.GOING_AWAY));
    socket.closeHandler(
        gone -> {
          closed = true;
          onClosed.run();
        });
    socket.frameHandler(frame -> receive(frame, onMessage));
  }

  boolean isClosed() {
    return closed;
  }

  void send(String frame) {
    if (closed || socket.isClosed()) {
      return;
    }
    if (socket.writeQueueFull()) {
      close(CloseCode.SLOW_READER);
    } else {
      socket.writeTextMessage(frame);
    }
  }

  void beat() {
    if (++silentBeats > 2) {
      close(CloseCode.SILENT);
    } else if (!closed) {
      socket.writePing(Buffer.buffer(0));
    }
  }

  void close(CloseCode code) {
    if (closed) {
      return;
    }
    closed = true;
    meters.counter("kindling.sockets.closed", "reason", code.reason()).increment();
    if (!socket.isClosed()) {
      // While it has a shutdown handler, a socket leaves its closing to that handler.
      socket.shutdownHandler(null).shutdown(Duration.ZERO, code.number(), code.reason());
    }
    // A close frame queues behind whatever the peer has not read, so it may never leave.
    vertx.setTimer(FLUSH_MILLIS, late -> connection.abort());
  }

  private void receive(WebSocketFrame frame, Function<byte[], Future<?>> onMessage) {
    silentBeats = 0;
    if (socket.isClosed()) {
      return;
    }
    // Vert.x answers pings by itself, whether or not the peer reads the answers.
    if (frame.isPing() && socket.writeQueueFull()) {
      close(CloseCode.SLOW_READER);
      connection.abort();
    } else if (frame.isBinary()) {
      close(CloseCode.BINARY_FRAME);
    } else if (!closed && (frame.isText() || frame.isContinuation())) {
      assemble(frame, onMessage);
    }
  }

  // As bytes, since Vert.x's own text messages turn broken UTF-8 into U+FFFD.
  private void assemble(WebSocketFrame fragment, Function<byte[], Future<?>> onMessage) {
    partial.appendBuffer(fragment.binaryData());
    if (partial.length() > EdgeSettings.MAX_JSON_BYTES) {
      close(CloseCode.FRAME_TOO_LARGE);
    } else if (fragment.isFinal()) {
      byte[] message = partial.getBytes();
      partial = Buffer.buffer(0);
      Future<?> handled = onMessage.apply(message);
      if (!handled.isComplete()) {
        socket.pause();
        handled.onComplete(done -> socket.resume());
      }
    }
  }

  private void broke(Throwable failure) {
    if (failure instanceof CorruptedWebSocketFrameException corrupt) {
      boolean large = corrupt.closeStatus().code() == CloseCode.FRAME_TOO_LARGE.number();
      close(large ? CloseCode.FRAME_TOO_LARGE : CloseCode.PROTOCOL_ERROR);
    } else {
      connection.abort();
    }
  }
}
