package kindling.edge;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import kindling.api.Endpoint;
import kindling.api.Problem;
import kindling.api.Reply;
import kindling.api.Request;

/**
 * Runs endpoints: authorization first, then the body, the handler, and the reply or the problem.
 */
public final class Dispatcher {
  private static final CharSequence NO_STORE = HttpHeaders.createOptimized("no-store");
  private static final CharSequence TYPE_OPTIONS =
      HttpHeaders.createOptimized("x-content-type-options");
  private static final CharSequence NO_SNIFF = HttpHeaders.createOptimized("nosniff");
  private static final Duration[] LATENCY_BUCKETS =
      LongStream.of(1, 5, 25, 100, 500, 2500).mapToObj(Duration::ofMillis).toArray(Duration[]::new);

  private final Gatekeeper gatekeeper;
  private final Bodies bodies;
  private final ClientAddress clientAddress;
  private final MeterRegistry meters;

  public Dispatcher(
      Vertx vertx, Gatekeeper gatekeeper, EdgeSettings settings, MeterRegistry meters) {
    this.gatekeeper = gatekeeper;
    this.bodies = new Bodies(vertx, settings.requestTimeout());
    this.clientAddress = new ClientAddress(settings.trustedProxies());
    this.meters = meters;
  }

  /** A handler for use on one event loop. */
  Handler<RoutingContext> handlerFor(Endpoint endpoint) {
    Map<Integer, Timer> timerByStatus = new HashMap<>();
    return routing -> {
      long start = System.nanoTime();
      run(endpoint, routing)
          .onComplete(
              (result, failure) -> {
                Reply reply = failure == null ? result : Problem.of(failure).toReply();
                send(routing.request(), reply);
                if (endpoint.streamsBody() && !routing.request().isEnded()) {
                  bodies.discard(routing.request());
                }
                timerByStatus
                    .computeIfAbsent(reply.status(), status -> timer(endpoint, status))
                    .record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
              });
    };
  }

  static void refuse(HttpServerRequest request, Throwable failure) {
    send(request, Problem.of(failure).toReply());
  }

  private Future<Reply> run(Endpoint endpoint, RoutingContext routing) {
    HttpServerRequest http = routing.request();
    Future<Buffer> body = endpoint.streamsBody() ? Bodies.leavePaused(http) : bodies.read(http);
    return gatekeeper
        .admit(endpoint.access(), http.getHeader(HttpHeaders.AUTHORIZATION))
        .compose(
            caller ->
                body.compose(
                    bytes ->
                        endpoint
                            .handler()
                            .apply(
                                new Request(
                                    routing, caller, bytes, () -> clientAddress.of(http)))));
  }

  private static void send(HttpServerRequest request, Reply reply) {
    HttpServerResponse response = request.response();
    if (response.closed() || response.headWritten()) {
      return;
    }
    response
        .setStatusCode(reply.status())
        .putHeader(HttpHeaders.CACHE_CONTROL, NO_STORE)
        .putHeader(TYPE_OPTIONS, NO_SNIFF);
    reply.headers().forEach(response::putHeader);
    response.end(reply.body());
  }

  private Timer timer(Endpoint endpoint, int status) {
    return Timer.builder("kindling.requests")
        .tags("method", endpoint.method().name(), "route", endpoint.path(), "status", "" + status)
        .serviceLevelObjectives(LATENCY_BUCKETS)
        .register(meters);
  }
}
