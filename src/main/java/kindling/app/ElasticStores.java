package kindling.app;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.ext.auth.authentication.UsernamePasswordCredentials;
import java.net.URI;
import java.util.List;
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
record ElasticStores(GeoIndex geoIndex, IndexKeeper keeper) {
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
    ElasticStores stores =
        connect(platform.settings(), platform.vertx(), platform.lifecycle(), profiles);
    platform.repeat("Tending the search index", IndexKeeper.PAUSE, stores.keeper()::tend);
    return stores;
  }

  /** Leaves it to the caller to have the keeper tend the index. */
  static ElasticStores connect(
      Settings settings, Vertx vertx, Lifecycle lifecycle, ProfileStore profiles) {
    Config config = settings.elasticsearch();
    ProfileRules rules = settings.profile();
    ElasticClient client = lifecycle.own(new ElasticClient(vertx, config.server()));
    IndexKeeper keeper =
        new IndexKeeper(
            vertx,
            client,
            config.layout(),
            consumer -> profiles.scan(chunk -> consumer.apply(Indexer.entriesOf(chunk, rules))));
    Lifecycle.await("elasticsearch.urls: cannot use Elasticsearch", keeper.check());
    return new ElasticStores(new ElasticGeoIndex(client, config.layout()), keeper);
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
