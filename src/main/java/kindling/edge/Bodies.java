package kindling.edge;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import kindling.core.Code;
import kindling.core.Refusal;

/** Reads JSON bodies, within a size and a time. */
final class Bodies {
  private static final Future<Buffer> NONE = succeededFuture(Buffer.buffer(0));

  private final Vertx vertx;
  private final Duration timeout;

  Bodies(Vertx vertx, Duration timeout) {
    this.vertx = vertx;
    this.timeout = timeout;
  }

  /** What comes after the limit is read and dropped, so that the client gets to see its 413. */
  Future<Buffer> read(HttpServerRequest request) {
    if (!request.headers().contains(HttpHeaders.CONTENT_LENGTH)
        && !request.headers().contains(HttpHeaders.TRANSFER_ENCODING)) {
      return NONE;
    }
    Promise<Buffer> whole = Promise.promise();
    Buffer body = Buffer.buffer(64);
    long timer = vertx.setTimer(timeout.toMillis(), late -> giveUp(request, whole));
    request
        .handler(
            chunk -> {
              if (body.length() + chunk.length() > EdgeSettings.MAX_JSON_BYTES) {
                whole.tryFail(new Refusal(Code.TOO_LARGE, "body is larger than 64 KiB"));
              } else {
                body.appendBuffer(chunk);
              }
            })
        .exceptionHandler(
            broken -> {
              vertx.cancelTimer(timer);
              whole.tryFail(Refusal.invalid("body", "was cut short"));
            })
        .endHandler(
            end -> {
              vertx.cancelTimer(timer);
              whole.tryComplete(body);
            });
    return whole.future();
  }

  /** For a handler that reads the body itself, once the caller is authorized. */
  static Future<Buffer> leavePaused(HttpServerRequest request) {
    request.pause();
    return NONE;
  }

  /** Drops the rest of a body that its handler has answered early, for a limited time. */
  void discard(HttpServerRequest request) {
    long timer = vertx.setTimer(timeout.toMillis(), late -> request.connection().close());
    request.handler(chunk -> {}).endHandler(end -> vertx.cancelTimer(timer)).resume();
  }

  private static void giveUp(HttpServerRequest request, Promise<Buffer> whole) {
    whole.tryFail(new Refusal(Code.REQUEST_TIMEOUT, "body did not arrive in time"));
    request.connection().close();
  }
}
