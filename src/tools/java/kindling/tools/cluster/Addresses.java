package kindling.tools.cluster;

import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;
import kindling.tools.services.Cassandra;
import kindling.tools.services.S3;

/** Where a pod finds the services that run on this machine. */
public record Addresses(
    String postgres,
    Cassandra.Endpoint cassandra,
    String kafka,
    URI redis,
    URI elasticsearch,
    S3.Endpoint s3) {
  public static final String BUCKET = "photos";

  /** Settings by name, sized for one node of everything but Cassandra. */
  public Map<String, String> settings() {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("database.url", postgres);
    settings.put(
        "cassandra.contactPoints",
        cassandra.contactPoints().stream()
            .map(node -> node.getHostString() + ":" + node.getPort())
            .collect(joining(",")));
    settings.put("cassandra.datacenter", cassandra.datacenter());
    settings.put("cassandra.replication", "" + cassandra.contactPoints().size());
    settings.put("kafka.bootstrapServers", kafka);
    settings.put("kafka.partitions", "2");
    settings.put("kafka.replication", "1");
    settings.put("redis.urls", redis.toString());
    settings.put("elasticsearch.urls", elasticsearch.toString());
    settings.put("elasticsearch.shards", "2");
    settings.put("photos.s3.url", s3.url() + "/" + BUCKET);
    settings.put("photos.s3.region", s3.region());
    settings.put("photos.s3.accessKey", s3.accessKey());
    settings.put("photos.s3.secretKey", s3.secretKey());
    return settings;
  }
}
