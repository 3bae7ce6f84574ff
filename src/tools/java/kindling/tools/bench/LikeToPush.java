package kindling.tools.bench;

import static java.util.Objects.requireNonNull;

import com.google.common.math.Quantiles;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpResponseExpectation;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.client.WebClient;
import io.vertx.ext.web.client.WebClientOptions;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import kindling.core.Futures;
import kindling.tools.cluster.LocalCluster;
import kindling.tools.services.Launcher;

/**
 * Makes matches at a fixed rate between people on two pods, and times each from its second like
 * until both sockets have heard. Slow answers do not slow the rate. It runs on one event loop.
 */
final class LikeToPush {
  private static final int PEOPLE_PER_POD = 300;
  private static final JsonObject PROFILE =
      new JsonObject(
          """
          {"name": "Bench", "birthDate": "1995-04-23", "gender": "woman",
           "location": {"lat": 52.5, "lon": 13.4},
           "preferences": {"genders": ["woman"], "minAge": 18, "maxAge": 99, "maxDistanceKm": 50}}
          """);

  static final int MAX_RATE = 1000;

  private record Phone(URI pod, String id, String token, Map<String, Promise<Void>> awaited) {
    Future<Void> hearsOf(Phone other) {
      return awaited.computeIfAbsent(other.id, id -> Promise.promise()).future();
    }
  }

  private final Vertx vertx;
  private final WebClient http;
  private final WebSocketClient sockets;

  private LikeToPush(Vertx vertx) {
    this.vertx = vertx;
    this.http =
        WebClient.create(vertx, new WebClientOptions(), new PoolOptions().setHttp1MaxSize(256));
    this.sockets =
        vertx.createWebSocketClient(new WebSocketClientOptions().setMaxConnections(PEOPLE_PER_POD));
  }

  /** Starts a cluster with a three-node ring. Fails if any like is refused or any push is lost. */
  static JsonObject measure(int perSecond, Duration warmUp, Duration duration) throws IOException {
    LocalCluster cluster = LocalCluster.in(Launcher.temporary(), 3);
    cluster.start();
    List<LocalCluster.Pod> pods =
        cluster.startPodsForLoad(Map.of("KINDLING_ADMIN_KEY", Crowd.ADMIN_KEY));
    int skipped = perSecond * (int) warmUp.toSeconds();
    int count = skipped + perSecond * (int) duration.toSeconds();
    Vertx vertx = Vertx.vertx();
    try {
      List<Double> millis =
          Run.on(
                  vertx.getOrCreateContext(),
                  () -> new LikeToPush(vertx).run(pods, perSecond, count))
              .await()
              .subList(skipped, count);
      Map<Integer, Double> at = Quantiles.percentiles().indexes(50, 99, 100).compute(millis);
      return JsonObject.of(
          "matchesPerSecond", perSecond,
          "matches", millis.size(),
          "p50Millis", requireNonNull(at.get(50)),
          "p99Millis", requireNonNull(at.get(99)),
          "maxMillis", requireNonNull(at.get(100)));
    } finally {
      vertx.close().await();
    }
  }

  private Future<List<Double>> run(List<LocalCluster.Pod> pods, int perSecond, int count) {
    return Futures.all(pods, pod -> Futures.all(numbers(PEOPLE_PER_POD), n -> join(pod.address())))
        .compose(
            sides ->
                Futures.all(
                    numbers(count),
                    n -> {
                      Phone first = sides.get(0).get(n % PEOPLE_PER_POD);
                      Phone second = sides.get(1).get((n + n / PEOPLE_PER_POD) % PEOPLE_PER_POD);
                      return vertx
                          .timer(1 + 1000L * n / perSecond)
                          .compose(due -> match(first, second).timeout(1, TimeUnit.MINUTES));
                    }));
  }

  private Future<Double> match(Phone first, Phone second) {
    return like(first, second)
        .compose(
            waiting -> {
              long start = System.nanoTime();
              Future<Double> heard =
                  Future.all(first.hearsOf(second), second.hearsOf(first))
                      .map(both -> (double) (System.nanoTime() - start) / 1e6);
              return like(second, first).compose(answered -> heard);
            });
  }

  private Future<?> like(Phone swiper, Phone target) {
    return http.putAbs(swiper.pod + "/v1/swipes/" + target.id)
        .bearerTokenAuthentication(swiper.token)
        .sendJsonObject(JsonObject.of("decision", "like"))
        .expecting(HttpResponseExpectation.SC_OK);
  }

  private Future<Phone> join(URI pod) {
    return http.postAbs(pod + "/v1/admin/users")
        .bearerTokenAuthentication(Crowd.ADMIN_KEY)
        .sendJsonObject(PROFILE)
        .expecting(HttpResponseExpectation.SC_CREATED)
        .map(response -> response.bodyAsJsonObject())
        .map(
            tokens ->
                new Phone(
                    pod,
                    tokens.getString("userId"),
                    tokens.getString("accessToken"),
                    new HashMap<>()))
        .compose(this::listen);
  }

  private Future<Phone> listen(Phone phone) {
    Promise<Phone> ready = Promise.promise();
    return sockets
        .connect(phone.pod.getPort(), phone.pod.getHost(), "/v1/ws")
        .compose(
            socket -> {
              socket.closeHandler(closed -> ready.tryFail("the server closed a socket"));
              socket.textMessageHandler(text -> hear(phone, new JsonObject(text), ready));
              return socket.writeTextMessage(
                  JsonObject.of("type", "auth", "token", phone.token).encode());
            })
        .compose(sent -> ready.future());
  }

  private static void hear(Phone phone, JsonObject frame, Promise<Phone> ready) {
    switch (frame.getString("type")) {
      case "ready" -> ready.complete(phone);
      case "match" -> {
        String other = frame.getJsonObject("match").getJsonObject("user").getString("userId");
        phone.awaited.computeIfAbsent(other, id -> Promise.promise()).tryComplete();
      }
      default -> {}
    }
  }

  private static List<Integer> numbers(int count) {
    return IntStream.range(0, count).boxed().toList();
  }
}
