package kindling.testing;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import kindling.tools.services.Cassandra;
import kindling.tools.services.Elasticsearch;
import kindling.tools.services.Kafka;
import kindling.tools.services.Launcher;
import kindling.tools.services.Redis;
import kindling.tools.services.S3;
import kindling.tools.services.Service;
import org.testcontainers.DockerClientFactory;

/**
 * Real services, started on first use and shared by all tests in this JVM: containers where a
 * Docker engine answers, local processes otherwise.
 *
 * <p>A test keeps to a keyspace, topic, index, key prefix or bucket of its own. One that kills or
 * freezes a service starts its own through a {@link Launcher}.
 */
public final class TestServices {
  private static final Supplier<Boolean> DOCKER =
      once(() -> DockerClientFactory.instance().isDockerAvailable());
  private static final Supplier<Launcher> LAUNCHER = once(Launcher::temporary);

  private static final Supplier<Cassandra.Endpoint> CASSANDRA =
      either(Containers::cassandra, () -> started(Cassandra.in(LAUNCHER.get(), 1)).endpoint());
  private static final Supplier<String> KAFKA =
      either(Containers::kafka, () -> started(Kafka.in(LAUNCHER.get())).bootstrapServers());
  private static final Supplier<URI> ELASTICSEARCH =
      either(Containers::elasticsearch, () -> started(Elasticsearch.in(LAUNCHER.get())).url());
  private static final Supplier<URI> REDIS =
      either(Containers::redis, () -> started(Redis.in(LAUNCHER.get())).url());
  private static final Supplier<S3.Endpoint> OBJECT_STORE =
      either(Containers::s3, () -> started(S3.in(LAUNCHER.get())).endpoint());

  private TestServices() {}

  /** A single node. */
  public static Cassandra.Endpoint cassandra() {
    return CASSANDRA.get();
  }

  /** The value for {@code bootstrap.servers}. */
  public static String kafka() {
    return KAFKA.get();
  }

  public static URI elasticsearch() {
    return ELASTICSEARCH.get();
  }

  public static URI redis() {
    return REDIS.get();
  }

  public static S3.Endpoint s3() {
    return OBJECT_STORE.get();
  }

  /** For a test that needs them all: starts them side by side instead of one after another. */
  public static void startAll() {
    CompletableFuture.allOf(
            Stream.of(CASSANDRA, KAFKA, ELASTICSEARCH, REDIS, OBJECT_STORE)
                .map(
                    service ->
                        CompletableFuture.supplyAsync(service, task -> new Thread(task).start()))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }

  private static <S extends Service> S started(S service) throws IOException {
    service.start();
    return service;
  }

  private static <T> Supplier<T> either(Callable<T> container, Callable<T> local) {
    return once(() -> (DOCKER.get() ? container : local).call());
  }

  /** Remembers a failure too, so that each later test does not wait for it again. */
  private static <T> Supplier<T> once(Callable<T> start) {
    Supplier<CompletableFuture<T>> outcome =
        Suppliers.memoize(
            () -> {
              try {
                return CompletableFuture.completedFuture(start.call());
              } catch (Exception e) {
                return CompletableFuture.failedFuture(e);
              }
            });
    return () -> outcome.get().join();
  }
}
