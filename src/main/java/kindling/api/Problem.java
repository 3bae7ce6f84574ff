package kindling.api;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import kindling.core.Code;
import kindling.core.Json;
import kindling.core.Refusal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An RFC 9457 problem document, and the one place where failures become HTTP statuses.
 *
 * @param retryAfter whole seconds, or null when waiting will not help
 */
public record Problem(
    String type,
    String title,
    int status,
    Code code,
    String detail,
    @JsonIgnore @Nullable Long retryAfter) {
  private static final Logger LOG = LoggerFactory.getLogger(Problem.class);

  public static Problem of(Throwable failure) {
    if (!(failure instanceof Refusal refusal)) {
      LOG.error("A request failed unexpectedly", failure);
      return of(new Refusal(Code.INTERNAL, "the server failed; its log has the cause"));
    }
    int status = statusOf(refusal.code());
    Duration wait = refusal.retryAfter();
    return new Problem(
        "about:blank",
        HttpResponseStatus.valueOf(status).reasonPhrase(),
        status,
        refusal.code(),
        refusal.detail(),
        wait == null ? null : wait.minusNanos(1).toSeconds() + 1);
  }

  public Reply toReply() {
    Map<String, String> headers = new HashMap<>();
    headers.put("content-type", "application/problem+json");
    if (retryAfter != null) {
      headers.put("retry-after", retryAfter.toString());
    }
    if (status == 401) {
      headers.put("www-authenticate", "Bearer");
    }
    return new Reply(status, headers, Buffer.buffer(Json.text(this)));
  }

  private static int statusOf(Code code) {
    return switch (code) {
      case INVALID_REQUEST, UNDERAGE -> 400;
      case UNAUTHORIZED, TOKEN_EXPIRED, INVALID_CODE -> 401;
      case NOT_FOUND -> 404;
      case METHOD_NOT_ALLOWED -> 405;
      case REQUEST_TIMEOUT -> 408;
      case ALREADY_DECIDED,
          CLIENT_ID_REUSED,
          IDENTITY_TAKEN,
          PROFILE_INCOMPLETE,
          PROFILE_PAUSED,
          TOO_MANY_PHOTOS ->
          409;
      case TOO_LARGE -> 413;
      case UNSUPPORTED_IMAGE -> 415;
      case RATE_LIMITED, LIKE_CAP, OVERLOADED -> 429;
      case INTERNAL -> 500;
      case UNAVAILABLE -> 503;
    };
  }
}
