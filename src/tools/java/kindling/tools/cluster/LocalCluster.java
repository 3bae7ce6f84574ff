package kindling.tools.cluster;

import io.vertx.core.json.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kindling.tools.services.Cassandra;
import kindling.tools.services.Elasticsearch;
import kindling.tools.services.Home;
import kindling.tools.services.Kafka;
import kindling.tools.services.Launcher;
import kindling.tools.services.ManagedProcess;
import kindling.tools.services.Postgres;
import kindling.tools.services.Probe;
import kindling.tools.services.Redis;
import kindling.tools.services.S3;
import kindling.tools.services.Service;

/** Every real service, and pods of the packaged jar. Its launcher ends them. */
public record LocalCluster(
    Launcher launcher,
    Postgres postgres,
    Cassandra cassandra,
    Kafka kafka,
    Redis redis,
    Elasticsearch elasticsearch,
    S3 s3)
    implements Service {
  public static final List<String> POD_NAMES = List.of("pod-1", "pod-2");

  private static final Path CHECKOUT =
      Path.of(System.getProperty("kindling.root", "")).toAbsolutePath();

  /** Started, it answers that every store is there. */
  public record Pod(URI address, Path dataDir, ManagedProcess process) implements Service {
    @Override
    public void start() throws IOException {
      process.start();
    }
  }

  public static LocalCluster in(Launcher launcher, int cassandraNodes) throws IOException {
    return new LocalCluster(
        launcher,
        Postgres.in(launcher),
        Cassandra.in(launcher, cassandraNodes),
        Kafka.in(launcher),
        Redis.in(launcher),
        Elasticsearch.in(launcher),
        S3.in(launcher));
  }

  /** Starts the services, but no pod. */
  @Override
  public void start() throws IOException {
    // A copy, because a build would overwrite the jar under running pods.
    Files.copy(CHECKOUT.resolve("target/kindling.jar"), jar(), StandardCopyOption.REPLACE_EXISTING);
    Service.startAll(List.of(postgres, cassandra, kafka, redis, elasticsearch, s3));
    s3.endpoint().createBucket(Addresses.BUCKET);
  }

  /**
   * Starts two pods together, on free ports and with every limit out of reach.
   *
   * @param variables settings, beside those in this process's environment
   */
  public List<Pod> startPodsForLoad(Map<String, String> variables) throws IOException {
    List<Pod> pods = new ArrayList<>();
    for (String name : POD_NAMES) {
      pods.add(pod(name, launcher.home(name).port("http"), true, variables));
    }
    Service.startAll(pods);
    return pods;
  }

  /** Runs a subcommand of the jar with the pods' settings. */
  public ProcessBuilder command(String subcommand) throws IOException {
    Home shared = shared();
    Map<String, String> settings =
        new Addresses(
                postgres.url(),
                cassandra.endpoint(),
                kafka.bootstrapServers(),
                redis.url(),
                elasticsearch.url(),
                s3.endpoint())
            .settings();
    settings.put("auth.secret", shared.secret("signing-key"));
    // A file, so that variables outrank it. JSON is YAML too.
    Path file = shared.writePrivately("local.yaml", Json.encodePrettily(settings));
    List<String> words = shared.java(768);
    words.addAll(List.of("-jar", jar().toString(), subcommand));
    words.addAll(List.of(config("conf/cluster.yaml"), "--config=" + file));
    return new ProcessBuilder(words);
  }

  Pod pod(String name, int port, boolean loadTest, Map<String, String> variables)
      throws IOException {
    Home home = launcher.home(name);
    home.claim(port);
    ProcessBuilder serve = command("serve");
    serve.command().addAll(List.of("--host=127.0.0.1", "--port=" + port, "--data-dir=data"));
    if (loadTest) {
      serve.command().add(config("conf/load-test.yaml"));
    }
    serve.environment().putAll(variables);
    URI address = URI.create("http://127.0.0.1:" + port);
    Probe whole = Probe.says(address.resolve("/health/ready"), "\"ok\"");
    return new Pod(address, home.data(), home.process(serve, whole));
  }

  private Home shared() throws IOException {
    return launcher.home("kindling");
  }

  private Path jar() throws IOException {
    return shared().directory().resolve("kindling.jar");
  }

  private static String config(String file) {
    return "--config=" + CHECKOUT.resolve(file);
  }
}
