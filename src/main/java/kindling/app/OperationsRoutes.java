package kindling.app;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static io.vertx.core.http.HttpMethod.GET;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.vertx.core.Future;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import kindling.api.Endpoint;
import kindling.api.Reply;
import kindling.core.Refusal;
import kindling.demo.Demo;
import kindling.profile.Photo;
import kindling.profile.ProfileRules;
import org.jspecify.annotations.Nullable;

/** What the server says about itself. */
final class OperationsRoutes {
  private static final Reply HEALTHY = Reply.ok(Map.of("status", "ok"));
  private static final Reply DEGRADED = Reply.ok(Map.of("status", "degraded"));

  private final Platform platform;
  private final Health health;
  private final BooleanSupplier stopping;

  OperationsRoutes(Platform platform, Health health, BooleanSupplier stopping) {
    this.platform = platform;
    this.health = health;
    this.stopping = stopping;
  }

  List<Endpoint> endpoints() {
    ProfileRules rules = platform.settings().profile();
    Reply config =
        Reply.ok(
            new Config(
                rules.genders(),
                rules.minPhotos(),
                Photo.MAX_PER_PROFILE,
                platform.demo() ? Demo.CITY : null));
    Reply contract = Reply.text("application/yaml", contract());
    return List.of(
        Endpoint.anyone(GET, "/health/live", request -> succeededFuture(HEALTHY)),
        Endpoint.anyone(GET, "/health/ready", request -> readiness()),
        Endpoint.anyone(GET, "/v1/config", request -> succeededFuture(config)),
        Endpoint.anyone(GET, "/openapi.yaml", request -> succeededFuture(contract)),
        new Endpoint(Endpoint.Access.MONITOR, GET, "/metrics", false, request -> metrics()));
  }

  private Future<Reply> readiness() {
    return health.isReady() && !stopping.getAsBoolean()
        ? succeededFuture(health.isDegraded() ? DEGRADED : HEALTHY)
        : failedFuture(Refusal.unavailable("the server"));
  }

  private Future<Reply> metrics() {
    return platform
        .vertx()
        .executeBlocking(() -> platform.meters().scrape())
        .map(text -> Reply.text("text/plain; version=0.0.4; charset=utf-8", text));
  }

  private static String contract() {
    try {
      return Resources.toString(
          Resources.getResource(OperationsRoutes.class, "/openapi.yaml"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  record Config(List<String> genders, int minPhotos, int maxPhotos, Demo.@Nullable City demo) {}
}
