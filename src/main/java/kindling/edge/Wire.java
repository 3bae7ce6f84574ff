package kindling.edge;

import static io.vertx.core.Future.succeededFuture;

import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.ServerWebSocket;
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
  private int silentBeats;
  private boolean closed;

  Wire(Vertx vertx, ServerWebSocket socket, RawConnection connection, MeterRegistry meters) {
    this.connection = connection;
    this.vertx = vertx;
    this.socket = socket;
    this.meters = meters;
  }

  /** Hands over frames one at a time: until one is done, TCP holds back the next. */
  void listen(Function<String, Future<?>> onFrame, Runnable onClosed) {
    socket.setWriteQueueMaxSize(MAX_UNSENT_BYTES);
    socket.pongHandler(pong -> silentBeats = 0);
    socket.binaryMessageHandler(bytes -> close(CloseCode.BINARY_FRAME));
    socket.exceptionHandler(failure -> close(CloseCode.FRAME_TOO_LARGE));
    socket.shutdownHandler(stopping -> close(CloseCode.GOING_AWAY));
    socket.closeHandler(
        gone -> {
          closed = true;
          onClosed.run();
        });
    socket.textMessageHandler(
        text -> {
          silentBeats = 0;
          Future<?> handled = closed ? succeededFuture() : onFrame.apply(text);
          if (!handled.isComplete()) {
            socket.pause();
            handled.onComplete(done -> socket.resume());
          }
        });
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
}
