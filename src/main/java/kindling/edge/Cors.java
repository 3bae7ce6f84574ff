package kindling.edge;

import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.util.List;

/**
 * Lets pages of the configured origins read answers. Others simply get no such headers, which is
 * all it takes, since tokens are never cookies. Vert.x's own handler refuses origins like
 * capacitor://localhost, which is where hybrid phone apps live.
 */
record Cors(List<String> origins) implements Handler<RoutingContext> {
  @Override
  public void handle(RoutingContext routing) {
    String origin = routing.request().getHeader(HttpHeaders.ORIGIN);
    HttpServerResponse response = routing.response().putHeader(HttpHeaders.VARY, "origin");
    boolean any = origins.contains("*");
    if (origin == null || !(any || origins.contains(origin))) {
      routing.next();
      return;
    }
    response.putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, any ? "*" : origin);
    if (routing.request().method().equals(HttpMethod.OPTIONS)) {
      response
          .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PUT, PATCH, DELETE")
          .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS, "authorization, content-type")
          .putHeader(HttpHeaders.ACCESS_CONTROL_MAX_AGE, "7200")
          .setStatusCode(204)
          .end();
    } else {
      response.putHeader(HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS, "retry-after");
      routing.next();
    }
  }
}
