package kindling.store.elastic;

import io.vertx.core.http.HttpClientOptions;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/**
 * Which Elasticsearch to use, and how.
 *
 * @param urls nodes of one cluster, tried in turn
 * @param options the TLS settings
 * @param authorization the value of that header, or empty
 * @param timeout how long a search may take
 */
public record ElasticServer(
    List<URI> urls, HttpClientOptions options, String authorization, Duration timeout) {

  @Override
  public String toString() {
    return urls.toString();
  }
}
