package kindling.api;

import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.util.function.Function;

/**
 * One operation of openapi.yaml.
 *
 * @param path as openapi.yaml writes it, with parameters in braces
 * @param streamsBody whether the handler reads the body itself, from a paused request
 */
public record Endpoint(
    Access access,
    HttpMethod method,
    String path,
    boolean streamsBody,
    Function<Request, Future<Reply>> handler) {

  /** Who may call. It is checked before anything else about the request. */
  public enum Access {
    ANYONE,
    USER,
    ADMIN,
    MONITOR
  }

  public static Endpoint anyone(
      HttpMethod method, String path, Function<Request, Future<Reply>> handler) {
    return new Endpoint(Access.ANYONE, method, path, false, handler);
  }

  public static Endpoint user(
      HttpMethod method, String path, Function<Request, Future<Reply>> handler) {
    return new Endpoint(Access.USER, method, path, false, handler);
  }

  public static Endpoint admin(
      HttpMethod method, String path, Function<Request, Future<Reply>> handler) {
    return new Endpoint(Access.ADMIN, method, path, false, handler);
  }

  public Endpoint streamingBody() {
    return new Endpoint(access, method, path, true, handler);
  }
}
