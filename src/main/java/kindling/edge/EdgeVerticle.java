package kindling.edge;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import kindling.core.Refusal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One event loop's share of the HTTP server. */
public final class EdgeVerticle extends VerticleBase {
  private static final Logger LOG = LoggerFactory.getLogger(EdgeVerticle.class);
  // Above the minute for which load balancers keep idle connections, so that they close first.
  private static final int IDLE_SECONDS = 75;

  private final EdgeSettings settings;
  private final Routing routing;
  private final AtomicInteger connections;
  private @Nullable HttpServer server;

  /** All instances share {@code connections}, the count of open ones. */
  public EdgeVerticle(EdgeSettings settings, Routing routing, AtomicInteger connections) {
    this.settings = settings;
    this.routing = routing;
    this.connections = connections;
  }

  public int port() {
    return requireNonNull(server).actualPort();
  }

  @Override
  public Future<?> start() {
    HttpServerOptions options =
        new HttpServerOptions()
            .setIdleTimeout(IDLE_SECONDS)
            .setAcceptBacklog(4096)
            .setHttp2ClearTextEnabled(false)
            .setHandle100ContinueAutomatically(true)
            .setMaxWebSocketFrameSize(EdgeSettings.MAX_JSON_BYTES)
            .setMaxWebSocketMessageSize(EdgeSettings.MAX_JSON_BYTES)
            .setWebSocketClosingTimeout(2)
            // A compressor costs each socket far more memory than these small frames would save.
            .setPerMessageWebSocketCompressionSupported(false)
            .setPerFrameWebSocketCompressionSupported(false);
    server =
        vertx
            .createHttpServer(options)
            .connectionHandler(this::count)
            .invalidRequestHandler(EdgeVerticle::refuseMalformed)
            .exceptionHandler(failure -> LOG.debug("A connection broke", failure))
            .requestHandler(routing.router(vertx));
    // To Vert.x a negative port is a free one that the instances share.
    return server.listen(settings.port() == 0 ? -1 : settings.port(), settings.host());
  }

  @Override
  public Future<?> stop() {
    return requireNonNull(server)
        .shutdown(settings.shutdownGrace().toMillis(), TimeUnit.MILLISECONDS);
  }

  private void count(HttpConnection connection) {
    RawConnection.of(connection).onClosed(connections::decrementAndGet);
    connection.exceptionHandler(failure -> LOG.debug("A connection broke", failure));
    if (connections.incrementAndGet() > settings.maxConnections()) {
      connection.close();
    }
  }

  private static void refuseMalformed(HttpServerRequest request) {
    Dispatcher.refuse(
        request,
        Refusal.invalid(
            "the request", "is not valid HTTP, or has over 4 KiB of path or 8 KiB of headers"));
    request.connection().close();
  }
}
