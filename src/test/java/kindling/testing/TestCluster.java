package kindling.testing;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import kindling.tools.cluster.Addresses;

/** What a {@link TestServer} needs to be a cluster on the shared services. */
final class TestCluster {
  static {
    TestServices.startAll();
    try {
      TestServices.s3().createBucket(Addresses.BUCKET);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private TestCluster() {}

  /** All share the keyspace and the bucket, where everything is found by a random id. */
  static Map<String, String> newSettings(String databaseUrl) {
    String name = "test-" + UUID.randomUUID();
    Map<String, String> settings =
        new Addresses(
                databaseUrl,
                TestServices.cassandra(),
                TestServices.kafka(),
                TestServices.redis(),
                TestServices.elasticsearch(),
                TestServices.s3())
            .settings();
    settings.put("mode", "cluster");
    settings.put("auth.secret", name);
    List.of("kafka.topicPrefix", "kafka.groupPrefix", "redis.keyPrefix", "elasticsearch.index")
        .forEach(setting -> settings.put(setting, name));
    List.of("cassandra", "kafka", "redis", "elasticsearch")
        .forEach(store -> settings.put(store + ".timeout", "20s"));
    // People become searchable in order, which Town.awaitIndexed relies on.
    settings.put("kafka.partitions", "1");
    settings.put("elasticsearch.shards", "1");
    // A rerun would cover up for a request that left its work undone. ClusterIT has reruns.
    settings.put("kafka.reconcile.soon", "1h");
    return settings;
  }

  static List<String> photosOf(Person owner) {
    URI filer = TestServices.s3().filer();
    Answer folder =
        new Api(filer)
            .withHeader("accept", "application/json")
            .unchecked("GET", "/buckets/" + Addresses.BUCKET + "/" + owner.id() + "/", null);
    JsonArray files =
        folder.status() == 404 ? null : folder.expect(200).json().getJsonArray("Entries");
    return files == null
        ? List.of()
        : files.stream().map(file -> ((JsonObject) file).getString("FullPath")).toList();
  }
}
