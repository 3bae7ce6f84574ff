package kindling.app;

import io.vertx.core.http.HttpClientOptions;
import io.vertx.ext.auth.authentication.UsernamePasswordCredentials;
import java.net.URI;
import java.util.List;
import java.util.function.BooleanSupplier;
import kindling.deck.GeoIndex;
import kindling.deck.Indexer;
import kindling.profile.ProfileRules;
import kindling.profile.ProfileStore;
import kindling.store.elastic.ElasticClient;
import kindling.store.elastic.ElasticGeoIndex;
import kindling.store.elastic.ElasticServer;
import kindling.store.elastic.IndexKeeper;
import kindling.store.elastic.IndexLayout;

/** The geo index on Elasticsearch, and what keeps it built. */
record ElasticStores(ElasticClient client, GeoIndex geoIndex, IndexKeeper keeper) {
  record Config(ElasticServer server, IndexLayout layout) {}

  static Config read(SettingValues values) {
    List<URI> urls = values.get("elasticsearch.urls").urls("http", "https");
    boolean tls = urls.get(0).getScheme().equals("https");
    return new Config(
        new ElasticServer(
            urls,
            ClientTls.configure(new HttpClientOptions(), tls, values, "elasticsearch"),
            authorization(values),
            values.get("elasticsearch.timeout").duration()),
        new IndexLayout(
            values.get("elasticsearch.index").slug(),
            values.get("elasticsearch.shards").integer(1, 1024),
            values.get("elasticsearch.replicas").integer(0, 16)));
  }

  /** Returns without waiting for a missing index to be built from {@code profiles}. */
  static ElasticStores open(Platform platform, ProfileStore profiles) {
    Config config = platform.settings().elasticsearch();
    ProfileRules rules = platform.settings().profile();
    ElasticClient client =
        platform.lifecycle().own(new ElasticClient(platform.vertx(), config.server()));
    IndexKeeper keeper =
        new IndexKeeper(
            platform.vertx(),
            client,
            config.layout(),
            consumer -> profiles.scan(chunk -> consumer.apply(Indexer.entriesOf(chunk, rules))));
    Lifecycle.await("elasticsearch.urls: cannot use Elasticsearch", keeper.check());
    platform.repeat("Tending the search index", IndexKeeper.PAUSE, keeper::tend);
    return new ElasticStores(client, new ElasticGeoIndex(client, config.layout()), keeper);
  }

  /** Reachable, though it may have no index yet: that is {@link IndexKeeper#isServing}. */
  BooleanSupplier ready() {
    return client::isReachable;
  }

  private static String authorization(SettingValues values) {
    Setting apiKey = values.get("elasticsearch.apiKey");
    String username = values.get("elasticsearch.username").text();
    String password = values.get("elasticsearch.password").text();
    if (username.isEmpty() && password.isEmpty()) {
      return apiKey.text().isEmpty() ? "" : "ApiKey " + apiKey.text().strip();
    }
    if (!apiKey.text().isEmpty()) {
      throw apiKey.invalid("cannot be used together with a username or password");
    }
    return values
        .get("elasticsearch.username")
        .parsed(
            "a name without a colon",
            name ->
                new UsernamePasswordCredentials(name.requiredText(), password)
                    .toHttpAuthorization());
  }
}
