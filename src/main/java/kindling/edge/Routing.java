package kindling.edge;

import static io.vertx.core.http.HttpMethod.GET;
import static java.util.stream.Collectors.joining;

import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.StaticHandler;
import java.util.List;
import kindling.api.Endpoint;
import kindling.core.Code;
import kindling.core.Refusal;

/** Maps paths to endpoints, to the socket and to the browser client. */
public final class Routing {
  private static final String CONTENT_SECURITY_POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:%s;"
          + " connect-src 'self'; font-src 'self'; manifest-src 'self'; worker-src 'self';"
          + " frame-src 'self'; frame-ancestors 'self'; form-action 'self'; base-uri 'none';"
          + " require-trusted-types-for 'script'";

  private final List<Endpoint> endpoints;
  private final Dispatcher dispatcher;
  private final SocketServices sockets;
  private final List<String> corsOrigins;
  private final String contentSecurityPolicy;

  /**
   * {@code imageOrigins} are where the browser client may load photos from, besides this server.
   */
  public Routing(
      List<Endpoint> endpoints,
      Dispatcher dispatcher,
      SocketServices sockets,
      List<String> corsOrigins,
      List<String> imageOrigins) {
    this.endpoints = endpoints;
    this.dispatcher = dispatcher;
    this.sockets = sockets;
    this.corsOrigins = corsOrigins;
    this.contentSecurityPolicy =
        CONTENT_SECURITY_POLICY.formatted(
            imageOrigins.stream().map(origin -> " " + origin).collect(joining()));
  }

  Router router(Vertx vertx) {
    Router router = Router.router(vertx);
    if (!corsOrigins.isEmpty()) {
      router.route().handler(new Cors(corsOrigins));
    }
    for (Endpoint endpoint : endpoints) {
      Route route =
          router.route(endpoint.method(), endpoint.path().replaceAll("\\{(\\w+)}", ":$1"));
      if (endpoint.method().equals(GET)) {
        route.method(HttpMethod.HEAD);
      }
      route.handler(dispatcher.handlerFor(endpoint));
    }
    router.get("/v1/ws").handler(routing -> upgrade(vertx, routing.request()));
    router.routeWithRegex("/(?!v1/).*").method(GET).method(HttpMethod.HEAD).handler(clientFiles());
    answer(router, 400, Refusal.invalid("the request", "has a malformed path or header"));
    answer(router, 404, Refusal.notFound("endpoint"));
    answer(
        router, 405, new Refusal(Code.METHOD_NOT_ALLOWED, "this path does not take this method"));
    return router.errorHandler(
        500, routing -> Dispatcher.refuse(routing.request(), routing.failure()));
  }

  private static void answer(Router router, int status, Refusal refusal) {
    router.errorHandler(status, routing -> Dispatcher.refuse(routing.request(), refusal));
  }

  private void upgrade(Vertx vertx, HttpServerRequest request) {
    if (request.canUpgradeToWebSocket()) {
      RawConnection connection = RawConnection.of(request.connection());
      request
          .toWebSocket()
          .map(socket -> new Wire(vertx, socket, connection, sockets.meters()))
          .onSuccess(wire -> new ClientSocket(vertx, wire, sockets).open());
    } else {
      Dispatcher.refuse(request, Refusal.invalid("the request", "must upgrade to a WebSocket"));
    }
  }

  private Handler<RoutingContext> clientFiles() {
    StaticHandler files =
        StaticHandler.create("META-INF/kindling/webroot")
            .setMaxAgeSeconds(0)
            .setIncludeHidden(false)
            .setEnableRangeSupport(false);
    return routing -> {
      routing
          .response()
          .putHeader("content-security-policy", contentSecurityPolicy)
          .putHeader("x-content-type-options", "nosniff")
          .putHeader("referrer-policy", "no-referrer")
          .putHeader("cache-control", "no-cache");
      files.handle(routing);
    };
  }
}
