package kindling.api;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.OptionalLong;
import java.util.function.Supplier;
import kindling.core.Caller;
import kindling.core.Position;
import kindling.core.Refusal;
import kindling.core.UserId;
import org.jspecify.annotations.Nullable;

/** An authorized request. Each accessor throws a {@link Refusal} that names what is wrong. */
public final class Request {
  private static final int MAX_PAGE = 100;

  private final RoutingContext routing;
  private final @Nullable Caller caller;
  private final Buffer body;
  private final Supplier<String> client;

  public Request(
      RoutingContext routing, @Nullable Caller caller, Buffer body, Supplier<String> client) {
    this.routing = routing;
    this.caller = caller;
    this.body = body;
    this.client = client;
  }

  public Caller caller() {
    return requireNonNull(caller, "this endpoint has no signed-in caller");
  }

  public UserId user() {
    return caller().user();
  }

  /** The network that the request came from, as a key for rate limits. */
  public String client() {
    return client.get();
  }

  public HttpServerRequest http() {
    return routing.request();
  }

  /** The body, which must be a JSON object with no fields but these. None counts as empty. */
  public Input json(String... fields) {
    return (body.length() == 0 ? Input.parse("body", "{}") : Input.parse("body", body.getBytes()))
        .only(fields);
  }

  public Input path(String name) {
    return Input.ofText(name, routing.pathParam(name));
  }

  public OptionalLong queryNumber(String name, long min, long max) {
    String text = query(name);
    if (text == null) {
      return OptionalLong.empty();
    }
    Long number = Longs.tryParse(text);
    if (number == null || number < min || number > max) {
      throw Input.notInRange(name, min, max);
    }
    return OptionalLong.of(number);
  }

  public int limit(int byDefault) {
    return (int) queryNumber("limit", 1, MAX_PAGE).orElse(byDefault);
  }

  public Position cursor() {
    String cursor = query("cursor");
    return cursor == null
        ? Position.START
        : Position.fromCursor(cursor)
            .orElseThrow(() -> Refusal.invalid("cursor", "must be the `next` of an earlier page"));
  }

  public @Nullable String query(String name) {
    try {
      return routing.request().getParam(name);
    } catch (IllegalArgumentException malformed) {
      throw Refusal.invalid("the query string", "has a malformed escape");
    }
  }
}
