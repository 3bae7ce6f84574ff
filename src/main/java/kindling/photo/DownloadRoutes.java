package kindling.photo;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static io.vertx.core.http.HttpMethod.GET;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.impl.ConnectionBase;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import kindling.api.Endpoint;
import kindling.api.Reply;
import kindling.api.Request;
import kindling.core.Futures;
import kindling.core.Refusal;

/** Serves photos to whoever holds a link. */
public final class DownloadRoutes {
  // A download holds its whole file in memory until the client has taken it.
  private static final int MAX_DOWNLOADS = 512;
  private static final long SEND_SECONDS = 30;
  // A photo's bytes never change, so one tag fits all.
  private static final String ETAG = "\"1\"";

  private final Photos photos;
  private final SignedLinks links;
  private final Duration cdnMaxAge;
  private final Semaphore downloads = new Semaphore(MAX_DOWNLOADS);

  public DownloadRoutes(Photos photos, SignedLinks links, Duration cdnMaxAge) {
    this.photos = photos;
    this.links = links;
    this.cdnMaxAge = cdnMaxAge;
  }

  public List<Endpoint> endpoints() {
    return List.of(Endpoint.anyone(GET, SignedLinks.PATH + "{link}/{file}", this::download));
  }

  private Future<Reply> download(Request request) {
    SignedLinks.Grant grant =
        links.open(request.path("link").text()).orElseThrow(() -> Refusal.notFound("photo"));
    Rendition rendition =
        Rendition.named(request.path("file").text()).orElseThrow(() -> Refusal.notFound("photo"));
    HttpServerRequest http = request.http();
    Map<String, String> headers = headersFor(grant);
    return photos
        .requireListed(grant.photo())
        .compose(
            listed ->
                ETAG.equals(http.getHeader(HttpHeaders.IF_NONE_MATCH))
                    ? succeededFuture(new Reply(304, headers, Buffer.buffer(0)))
                    : readAndSend(grant.photo(), rendition, headers, http));
  }

  private Future<Reply> readAndSend(
      PhotoKey photo, Rendition rendition, Map<String, String> headers, HttpServerRequest http) {
    // A client that pipelines requests and reads nothing would otherwise take every place.
    if (http.response().writeQueueFull() || !downloads.tryAcquire()) {
      return failedFuture(Refusal.overloaded());
    }
    return Futures.attempt(() -> photos.read(photo, rendition))
        .compose(jpeg -> send(new Reply(200, headers, jpeg), http))
        .andThen(done -> downloads.release());
  }

  /** Sent from here, not by the edge, to learn when the bytes have left. */
  private static Future<Reply> send(Reply reply, HttpServerRequest http) {
    reply.headers().forEach(http.response()::putHeader);
    return http.response()
        .end(reply.body())
        .timeout(SEND_SECONDS, TimeUnit.SECONDS)
        // Closing the connection would first wait for the unsent bytes.
        .onFailure(
            stalled -> {
              var unused = ((ConnectionBase) http.connection()).channelHandlerContext().close();
            })
        .transform(sent -> succeededFuture(reply));
  }

  private Map<String, String> headersFor(SignedLinks.Grant grant) {
    long shared = Math.min(grant.secondsLeft(), cdnMaxAge.toSeconds());
    return Map.of(
        "content-type", "image/jpeg",
        "cache-control", "public, max-age=" + grant.secondsLeft() + ", s-maxage=" + shared,
        "etag", ETAG,
        "x-content-type-options", "nosniff",
        "x-robots-tag", "noindex");
  }
}
