package kindling.testing;

import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import kindling.tools.services.Cassandra;
import kindling.tools.services.Elasticsearch;
import kindling.tools.services.S3;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.kafka.KafkaContainer;

/**
 * The services as containers, which Testcontainers removes when the JVM exits. This class compiles
 * but has not been run against a Docker engine.
 */
final class Containers {
  private Containers() {}

  static Cassandra.Endpoint cassandra() {
    GenericContainer<?> container =
        new GenericContainer<>("cassandra:5.0")
            .withEnv("MAX_HEAP_SIZE", "512M")
            .withEnv("HEAP_NEWSIZE", "128M")
            .withExposedPorts(9042);
    start(container);
    InetSocketAddress node =
        new InetSocketAddress(container.getHost(), container.getMappedPort(9042));
    return new Cassandra.Endpoint(List.of(node), Cassandra.DATACENTER);
  }

  static String kafka() {
    KafkaContainer container =
        new KafkaContainer("apache/kafka:4.4.0")
            .withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false");
    start(container);
    return container.getBootstrapServers();
  }

  static URI elasticsearch() {
    GenericContainer<?> container =
        new GenericContainer<>("elasticsearch:8.19.21")
            .withEnv("discovery.type", "single-node")
            .withEnv("xpack.security.enabled", "false")
            .withEnv("ES_JAVA_OPTS", "-Xms512m -Xmx512m")
            .withExposedPorts(9200)
            .waitingFor(Wait.forHttp(Elasticsearch.HEALTH_PATH));
    start(container);
    return url("http", container, 9200);
  }

  static URI redis() {
    GenericContainer<?> container = new GenericContainer<>("redis:8").withExposedPorts(6379);
    start(container);
    return url("redis", container, 6379);
  }

  static S3.Endpoint s3() {
    GenericContainer<?> container =
        new GenericContainer<>("chrislusf/seaweedfs:" + S3.VERSION)
            .withEnv(S3.ENVIRONMENT)
            .withCommand(S3.ARGUMENTS.toArray(String[]::new))
            .withExposedPorts(8333, 8888)
            .waitingFor(Wait.forHttp("/healthz").forPort(8333));
    start(container);
    return new S3.Endpoint(url("http", container, 8333), url("http", container, 8888));
  }

  private static void start(GenericContainer<?> container) {
    container.withStartupTimeout(Duration.ofMinutes(4)).start();
  }

  private static URI url(String scheme, GenericContainer<?> container, int port) {
    return URI.create(scheme + "://" + container.getHost() + ":" + container.getMappedPort(port));
  }
}
