package kindling.tools.bench;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.WebSocket;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.json.JsonObject;
import io.vertx.core.net.NetClient;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import kindling.core.Futures;

/** The active people of a dataset, signed in to one server. Use it from one event loop. */
final class Crowd {
  static final String ADMIN_KEY = "an-admin-key-that-is-only-for-benchmarks";

  private final Vertx vertx;
  private final int port;
  private final NetClient client;
  private final Dataset dataset;
  private final String[] ids;
  private final String[] tokens;

  Crowd(Vertx vertx, int port, Dataset dataset) {
    this.vertx = vertx;
    this.port = port;
    this.client = vertx.createNetClient();
    this.dataset = dataset;
    this.ids =
        IntStream.range(0, dataset.profiles())
            .mapToObj(n -> Dataset.idOf(n).toString())
            .toArray(String[]::new);
    this.tokens = new String[dataset.active()];
  }

  Future<?> signIn() {
    return lines(32)
        .compose(
            lines ->
                forEach(
                    lines,
                    tokens.length,
                    (line, n) ->
                        line.call("POST", "/v1/admin/users/" + ids[n] + "/sessions", ADMIN_KEY, "")
                            .onSuccess(
                                body ->
                                    tokens[n] = new JsonObject(body).getString("accessToken"))));
  }

  /** Does a job for each number below {@code count}, spread over the lines. */
  static Future<?> forEach(
      List<HttpLine> lines, int count, BiFunction<HttpLine, Integer, Future<?>> job) {
    AtomicInteger next = new AtomicInteger();
    return Futures.all(
        lines,
        line ->
            Futures.repeat(
                () ->
                    next.get() < count
                        ? job.apply(line, next.getAndIncrement()).map(true)
                        : succeededFuture(false)));
  }

  Future<List<HttpLine>> lines(int count) {
    return Futures.all(
        Collections.nCopies(count, port),
        same -> client.connect(port, "127.0.0.1").map(HttpLine::new));
  }

  Future<WebSocket> socket(WebSocketClient sockets) {
    return sockets.connect(port, "127.0.0.1", "/v1/ws");
  }

  Future<String> swipe(HttpLine line, int swiper, int target, boolean like) {
    String body = like ? "{\"decision\":\"like\"}" : "{\"decision\":\"pass\"}";
    return line.call("PUT", "/v1/swipes/" + ids[target], tokens[swiper], body);
  }

  String tokenOf(int person) {
    return tokens[person];
  }

  Dataset dataset() {
    return dataset;
  }

  Vertx vertx() {
    return vertx;
  }
}
