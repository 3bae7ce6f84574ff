package kindling.api;

import io.vertx.core.buffer.Buffer;
import java.util.Map;
import kindling.core.Json;

/** A response. Unless its headers say otherwise, nothing may cache it. */
public record Reply(int status, Map<String, String> headers, Buffer body) {
  private static final Map<String, String> JSON = Map.of("content-type", "application/json");

  public static Reply json(int status, Object value) {
    return new Reply(status, JSON, Buffer.buffer(Json.text(value)));
  }

  public static Reply ok(Object value) {
    return json(200, value);
  }

  public static Reply created(Object value) {
    return json(201, value);
  }

  public static Reply empty(int status) {
    return new Reply(status, Map.of(), Buffer.buffer(0));
  }

  public static Reply noContent() {
    return empty(204);
  }

  public static Reply text(String contentType, String text) {
    return new Reply(200, Map.of("content-type", contentType), Buffer.buffer(text));
  }
}
