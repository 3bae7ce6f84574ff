package kindling.store.elastic;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.ConnectionPoolTooBusyException;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.client.HttpRequest;
import io.vertx.ext.web.client.HttpResponse;
import io.vertx.ext.web.client.WebClient;
import io.vertx.ext.web.client.WebClientOptions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import kindling.core.Refusal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Calls to Elasticsearch, with deadlines. A failure is a {@link Refusal} when it is busy, out of
 * reach or missing an index. Its explanations may quote documents, so only their types are kept.
 */
public final class ElasticClient implements AutoCloseable {
  static final int CONNECTIONS = 32;
  static final int MAX_WAITING = 1024;

  private static final Logger LOG = LoggerFactory.getLogger(ElasticClient.class);
  private static final Duration BACKGROUND_TIMEOUT = Duration.ofSeconds(30);

  /** A request that Elasticsearch understood and turned down. */
  static final class Rejected extends RuntimeException {
    private static final long serialVersionUID = 1;

    Rejected(String answer) {
      super("Elasticsearch answered " + answer, null, false, false);
    }
  }

  private final ElasticServer server;
  private final WebClient searches;
  // Apart from the searches, so that neither a flood of decks nor a rebuild starves the other.
  private final WebClient background;
  private final AtomicInteger node;
  private final AtomicReference<String> lastComplaint = new AtomicReference<>("");
  private volatile boolean reachable = true;

  public ElasticClient(Vertx vertx, ElasticServer server) {
    this.server = server;
    WebClientOptions options = new WebClientOptions(server.options()).setFollowRedirects(false);
    PoolOptions pool =
        new PoolOptions().setHttp1MaxSize(CONNECTIONS).setMaxWaitQueueSize(MAX_WAITING);
    this.searches = WebClient.create(vertx, options, pool);
    this.background = WebClient.create(vertx, options, pool);
    this.node = new AtomicInteger(ThreadLocalRandom.current().nextInt(server.urls().size()));
  }

  /** Whether the last {@link #probe} was answered. While not, other calls are refused at once. */
  public boolean isReachable() {
    return reachable;
  }

  /** A GET that is tried even during an outage, on each node until one answers. */
  Future<JsonObject> probe(String path) {
    return probe(path, server.urls().size())
        .andThen(
            (answer, failure) -> {
              if (failure != null) {
                complain(failure);
              } else if (!reachable) {
                lastComplaint.set("");
                LOG.info("Elasticsearch is back");
              }
              reachable = failure == null;
            });
  }

  Future<JsonObject> search(String path, JsonObject query) {
    return guard(searches, HttpMethod.POST, path, query.toBuffer(), server.timeout());
  }

  Future<JsonObject> send(HttpMethod method, String path, @Nullable JsonObject body) {
    return guard(
        background, method, path, body == null ? null : body.toBuffer(), BACKGROUND_TIMEOUT);
  }

  Future<JsonObject> sendLines(String path, List<JsonObject> lines) {
    Buffer body = Buffer.buffer();
    lines.forEach(line -> body.appendBuffer(line.toBuffer()).appendByte((byte) '\n'));
    return guard(background, HttpMethod.POST, path, body, BACKGROUND_TIMEOUT);
  }

  /** What an error means to callers, be it a whole response's or one item's. */
  RuntimeException failure(int status, JsonObject answer) {
    String type =
        answer.getValue("error") instanceof JsonObject error ? error.getString("type") : "";
    Rejected rejected = new Rejected(status + " " + type);
    // The latter is how the loser of a race to create an index hears of it.
    if (status == 400 || "illegal_state_exception".equals(type)) {
      return rejected;
    }
    complain(rejected);
    return status == 429 ? Refusal.overloaded() : unavailable();
  }

  static Refusal unavailable() {
    return Refusal.unavailable("the search index");
  }

  @Override
  public void close() {
    searches.close();
    background.close();
  }

  private Future<JsonObject> probe(String path, int nodesLeft) {
    return exchange(background, HttpMethod.GET, path, null, server.timeout())
        .compose(
            response ->
                response.statusCode() == 200
                    ? succeededFuture(response.bodyAsJsonObject())
                    : Future.<JsonObject>failedFuture(new Rejected("" + response.statusCode())))
        .recover(
            failure -> {
              node.updateAndGet(failed -> (failed + 1) % server.urls().size());
              return nodesLeft > 1 ? probe(path, nodesLeft - 1) : failedFuture(failure);
            });
  }

  private Future<JsonObject> guard(
      WebClient client, HttpMethod method, String path, @Nullable Buffer body, Duration timeout) {
    if (!reachable) {
      return failedFuture(unavailable());
    }
    return exchange(client, method, path, body, timeout)
        .recover(
            failure ->
                failedFuture(
                    failure instanceof ConnectionPoolTooBusyException
                        ? Refusal.overloaded()
                        : unavailable()))
        .map(this::read);
  }

  private Future<HttpResponse<Buffer>> exchange(
      WebClient client, HttpMethod method, String path, @Nullable Buffer body, Duration timeout) {
    HttpRequest<Buffer> request =
        client.requestAbs(method, server.urls().get(node.get()) + path).timeout(timeout.toMillis());
    if (!server.authorization().isEmpty()) {
      request.putHeader("Authorization", server.authorization());
    }
    // The request's own timeout frees its connection, but starts anew for each stage.
    return (body == null
            ? request.send()
            : request.putHeader("Content-Type", "application/json").sendBuffer(body))
        .timeout(timeout.toMillis(), MILLISECONDS);
  }

  private JsonObject read(HttpResponse<Buffer> response) {
    Buffer body = response.body();
    JsonObject answer;
    try {
      answer = new JsonObject(body == null ? Buffer.buffer() : body);
    } catch (DecodeException fromSomeProxy) {
      throw failure(response.statusCode(), JsonObject.of());
    }
    if (response.statusCode() >= 300) {
      throw failure(response.statusCode(), answer);
    }
    return answer;
  }

  private void complain(Throwable failure) {
    String reason = String.valueOf(failure.getMessage());
    if (!lastComplaint.getAndSet(reason).equals(reason)) {
      LOG.warn("The search index is unavailable: {}", reason);
    }
  }
}
