package kindling.store.s3;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.PUT;

import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.ext.web.client.HttpResponse;
import io.vertx.ext.web.client.WebClient;
import io.vertx.ext.web.client.WebClientOptions;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kindling.core.Futures;
import kindling.core.Refusal;
import kindling.photo.BlobStore;
import kindling.photo.PhotoKey;
import kindling.photo.Rendition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;

/** One object per file, in a private bucket. AWS's library only signs; Vert.x sends. */
public final class S3BlobStore implements BlobStore {
  private static final Logger LOG = LoggerFactory.getLogger(S3BlobStore.class);
  private static final int TIMEOUT_MILLIS = 10_000;

  /** The {@code url} names the bucket, in its host or its path, and may add a folder. */
  public record Bucket(String url, String region, String accessKey, String secretKey) {
    @Override
    public String toString() {
      return url;
    }
  }

  private final AwsV4HttpSigner signer = AwsV4HttpSigner.create();
  private final Bucket bucket;
  private final WebClient http;
  private final AtomicBoolean failing = new AtomicBoolean();

  public S3BlobStore(Vertx vertx, Bucket bucket) {
    this.bucket = bucket;
    this.http =
        WebClient.create(
            vertx,
            // S3 drops a connection that has been idle for some seconds.
            new WebClientOptions().setFollowRedirects(false).setKeepAliveTimeout(4),
            new PoolOptions().setHttp1MaxSize(64).setMaxWaitQueueSize(1024));
  }

  @Override
  public Future<Void> put(PhotoKey photo, Rendition rendition, Buffer jpeg) {
    return call(PUT, photo.path(rendition), jpeg).mapEmpty();
  }

  @Override
  public Future<Optional<Buffer>> get(PhotoKey photo, Rendition rendition) {
    return call(GET, photo.path(rendition), null)
        .map(
            response ->
                response.statusCode() == 200 ? Optional.of(response.body()) : Optional.empty());
  }

  @Override
  public Future<Void> delete(PhotoKey photo) {
    return Futures.all(
            List.of(Rendition.values()), rendition -> call(DELETE, photo.path(rendition), null))
        .mapEmpty();
  }

  private Future<HttpResponse<Buffer>> call(HttpMethod method, String key, @Nullable Buffer body) {
    String url = bucket.url() + "/" + key;
    return http.requestAbs(method, url)
        .putHeaders(signature(method, url, body == null ? new byte[0] : body.getBytes()))
        .timeout(TIMEOUT_MILLIS)
        .sendBuffer(body)
        .timeout(2 * TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
        .transform(
            (response, failure) -> {
              if (failure != null) {
                // The message could name whose photo it was.
                return outage(failure.getClass().getSimpleName());
              }
              String code = errorCodeOf(response);
              if (response.statusCode() / 100 != 2 && !code.equals("NoSuchKey")) {
                return outage(response.statusCode() + " " + code);
              }
              failing.set(false);
              return succeededFuture(response);
            });
  }

  private MultiMap signature(HttpMethod method, String url, byte[] body) {
    SdkHttpRequest request =
        SdkHttpRequest.builder()
            .method(SdkHttpMethod.fromValue(method.name()))
            .uri(URI.create(url))
            .build();
    MultiMap headers = HttpHeaders.headers();
    signer
        .sign(
            signing ->
                signing
                    .identity(AwsCredentialsIdentity.create(bucket.accessKey(), bucket.secretKey()))
                    .request(request)
                    .payload(ContentStreamProvider.fromByteArrayUnsafe(body))
                    .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "s3")
                    .putProperty(AwsV4HttpSigner.REGION_NAME, bucket.region())
                    .putProperty(AwsV4HttpSigner.DOUBLE_URL_ENCODE, false)
                    .putProperty(AwsV4HttpSigner.NORMALIZE_PATH, false))
        .request()
        .forEachHeader(headers::add);
    return headers;
  }

  private static String errorCodeOf(HttpResponse<Buffer> response) {
    if (response.statusCode() < 300 || response.body() == null) {
      return "";
    }
    Matcher code = Pattern.compile("<Code>(\\w+)</Code>").matcher(response.bodyAsString());
    return code.find() ? code.group(1) : "";
  }

  private <T> Future<T> outage(String cause) {
    if (!failing.getAndSet(true)) {
      LOG.warn("S3 is failing: {}", cause);
    }
    return failedFuture(Refusal.unavailable("the photo store"));
  }
}
