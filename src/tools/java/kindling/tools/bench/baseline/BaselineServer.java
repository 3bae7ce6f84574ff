package kindling.tools.bench.baseline;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import io.vertx.pgclient.PgBuilder;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import io.vertx.sqlclient.SqlConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import kindling.core.Rate;
import kindling.core.RateLimiter;
import kindling.core.Signer;
import kindling.core.Uuids;
import kindling.store.local.LocalRateLimiter;

/** The baseline's HTTP side. Its arguments are a port and a database URL. */
public final class BaselineServer extends VerticleBase {
  // On two cores 8 did about as well, and 64 worse.
  private static final int CONNECTIONS = 32;
  private static final Rate UNREACHABLE = new Rate("requests", Duration.ofNanos(1000), 1_000_000);

  private final int port;
  private final String url;
  private final Signer signer = new Signer("baseline", "access token");
  private final RateLimiter limiter = new LocalRateLimiter();

  private BaselineServer(int port, String url) {
    this.port = port;
    this.url = url;
  }

  public static void main(String[] arguments) {
    Vertx.vertx(new VertxOptions().setPreferNativeTransport(true))
        .deployVerticle(new BaselineServer(Integer.parseInt(arguments[0]), arguments[1]))
        .await();
  }

  /** Adds what only the baseline needs to a loaded database. */
  public static Future<?> addDeckTable(SqlConnection connection) {
    return BaselineDecks.addTable(connection);
  }

  @Override
  public Future<?> start() {
    Pool pool =
        PgBuilder.pool()
            .connectingTo(
                PgConnectOptions.fromUri(url)
                    .setCachePreparedStatements(true)
                    .setPreparedStatementCacheSqlLimit(Integer.MAX_VALUE)
                    .addProperty("plan_cache_mode", "force_generic_plan")
                    .addProperty("enable_seqscan", "off")
                    .addProperty("jit", "off"))
            .with(new PoolOptions().setMaxSize(CONNECTIONS))
            .using(vertx)
            .build();
    BaselineChat chat = new BaselineChat(pool, this::authenticate);
    BaselineSwipes swipes = new BaselineSwipes(pool, chat);
    BaselineDecks decks = new BaselineDecks(pool);

    Router router = Router.router(vertx);
    router.get("/v1/ws").handler(call -> call.request().toWebSocket().onSuccess(chat::accept));
    router.route().handler(BodyHandler.create(false));
    router.get("/v1/deck").respond(call -> caller(call).compose(decks::top));
    router
        .put("/v1/swipes/:userId")
        .respond(
            call ->
                caller(call)
                    .compose(
                        user ->
                            swipes.one(
                                user, call.pathParam("userId"), call.body().asJsonObject())));
    router
        .post("/v1/swipes")
        .respond(
            call -> caller(call).compose(user -> swipes.many(user, call.body().asJsonObject())));
    router
        .post("/v1/admin/users/:userId/sessions")
        .respond(call -> succeededFuture(tokenFor(call.pathParam("userId"))));
    router.get("/health/ready").respond(call -> succeededFuture(JsonObject.of()));
    return vertx.createHttpServer().requestHandler(router).listen(port, "127.0.0.1");
  }

  private JsonObject tokenFor(String user) {
    return JsonObject.of("accessToken", signer.seal(Uuids.write(0, UUID.fromString(user)).array()));
  }

  private UUID authenticate(String token) {
    return Uuids.read(signer.open(token).orElseThrow());
  }

  private Future<UUID> caller(RoutingContext call) {
    UUID user =
        authenticate(call.request().getHeader("authorization").substring("Bearer ".length()));
    return limiter.require(UNREACHABLE, user, Instant.now()).map(user);
  }
}
