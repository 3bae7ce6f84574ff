package kindling.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/**
 * A blocking client of one server, or of one pod of a cluster. It checks every answer against
 * openapi.yaml.
 */
public final class Api {
  static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private static final ExecutorService CALLERS =
      Executors.newFixedThreadPool(64, new ThreadFactoryBuilder().setDaemon(true).build());

  // Calls go to the first.
  private final List<URI> pods;
  private final Map<String, String> headers;

  public Api(URI address) {
    this(List.of(address));
  }

  public Api(List<URI> pods) {
    this(pods, Map.of());
  }

  private Api(List<URI> pods, Map<String, String> headers) {
    this.pods = pods;
    this.headers = headers;
  }

  /** Makes up to 64 calls at a time, neighbours together. Results keep the inputs' order. */
  public static <I, O> List<O> concurrently(List<I> inputs, Function<I, O> call) {
    List<CompletableFuture<O>> calls =
        inputs.stream()
            .map(input -> CompletableFuture.supplyAsync(() -> call.apply(input), CALLERS))
            .toList();
    return calls.stream().map(CompletableFuture::join).toList();
  }

  public URI address() {
    return pods.get(0);
  }

  /** The same client so many pods further on. In solo mode that is the same server. */
  public Api hop(int steps) {
    List<URI> turned = new ArrayList<>(pods);
    Collections.rotate(turned, -steps);
    return new Api(turned, headers);
  }

  public Api as(String token) {
    return withHeader("authorization", "Bearer " + token);
  }

  public Api withHeader(String name, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(name, value);
    return new Api(pods, more);
  }

  public Answer get(String path) {
    return call("GET", path, null);
  }

  /** The items of a list, across all its pages. */
  public List<JsonObject> getAll(String pathWithQuery, String field) {
    List<JsonObject> items = new ArrayList<>();
    for (String cursor = ""; cursor != null; ) {
      Answer page = get(pathWithQuery + (cursor.isEmpty() ? "" : "&cursor=" + cursor)).expect(200);
      items.addAll(page.list(field));
      cursor = page.json().getString("next");
    }
    return items;
  }

  public Answer post(String path, Object body) {
    return call("POST", path, body);
  }

  public Answer put(String path, Object body) {
    return call("PUT", path, body);
  }

  public Answer patch(String path, Object body) {
    return call("PATCH", path, body);
  }

  public Answer delete(String path) {
    return call("DELETE", path, null);
  }

  /** The body is null, bytes, or anything whose text is to be sent. */
  public Answer call(String method, String path, Object body) {
    Answer answer = unchecked(method, path, body);
    OpenApi.check(method, URI.create(path).getRawPath(), answer);
    return answer;
  }

  /** For what openapi.yaml does not describe, such as the browser client's files. */
  public Answer unchecked(String method, String path, Object body) {
    byte[] bytes = body instanceof byte[] raw ? raw : Objects.toString(body, "").getBytes(UTF_8);
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address().resolve(path))
            .timeout(Async.PATIENCE)
            .method(method, BodyPublishers.ofByteArray(bytes));
    headers.forEach(request::header);
    try {
      return new Answer(HTTP.send(request.build(), BodyHandlers.ofByteArray()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A socket that has sent nothing yet. */
  public TestSocket socket() {
    return new TestSocket(URI.create("ws://" + address().getAuthority() + "/v1/ws"));
  }
}
