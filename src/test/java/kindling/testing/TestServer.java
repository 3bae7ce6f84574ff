package kindling.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import kindling.api.Endpoint;
import kindling.app.Server;
import kindling.app.SettingValues;
import kindling.app.Settings;
import org.apache.commons.io.FileUtils;

/**
 * A real server in this JVM, on a database and a port of its own. With {@code
 * -Dkindling.mode=cluster} it is two pods.
 */
public final class TestServer implements AutoCloseable {
  public static final String ADMIN_KEY = "an-admin-key-that-is-only-for-tests";

  private static final boolean CLUSTER = "cluster".equals(System.getProperty("kindling.mode"));

  private final TestClock clock = new TestClock();
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final List<Pod> pods = Stream.generate(Pod::new).limit(CLUSTER ? 2 : 1).toList();
  private final boolean demo;

  private TestServer(boolean demo, String... namesAndValues) {
    this.demo = demo;
    settings.put("database.url", TestPostgres.newUrl());
    settings.put("server.eventLoops", "2");
    settings.put("admin.key", ADMIN_KEY);
    if (CLUSTER) {
      settings.putAll(TestCluster.newSettings(databaseUrl()));
    }
    for (int i = 0; i < namesAndValues.length; i += 2) {
      settings.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    start();
  }

  /** With every limit out of reach, except for the settings given as name, value, name, value. */
  public static TestServer with(String... namesAndValues) {
    return new TestServer(false, namesAndValues);
  }

  public static TestServer demo() {
    return new TestServer(true);
  }

  /** Forgets all that was only in memory. Clients keep working, since the ports stay. */
  public void restart() {
    close();
    start();
  }

  public Api api() {
    return new Api(pods.stream().map(pod -> pod.address).toList());
  }

  public TestClock clock() {
    return clock;
  }

  /** Of the pod that {@link #api} calls. */
  public Path dataDir() {
    return pods.get(0).dataDir;
  }

  public String databaseUrl() {
    return settings.get("database.url");
  }

  /** The names of the stored files, wherever this mode keeps them. */
  public List<String> photosOf(Person owner) {
    return CLUSTER
        ? TestCluster.photosOf(owner)
        : FileUtils.listFiles(dataDir().resolve("photos").toFile(), null, true).stream()
            .map(File::getName)
            .filter(name -> name.contains(owner.id()))
            .toList();
  }

  public List<Endpoint> endpoints() {
    return pods.get(0).server.endpoints();
  }

  @Override
  public void close() {
    together(pod -> pod.server.close());
  }

  private void start() {
    pods.forEach(Pod::configure);
    try {
      together(pod -> pod.address = pod.server.start());
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    // One pod builds the search index, and knows first that it is there.
    Async.eventually(
        () ->
            assertThat(List.of(api(), api().hop(1)))
                .anyMatch(pod -> pod.get("/health/ready").text().contains("\"ok\"")));
  }

  private void together(Consumer<Pod> step) {
    try {
      CompletableFuture.allOf(
              pods.stream()
                  .map(
                      pod ->
                          CompletableFuture.runAsync(
                              () -> step.accept(pod), task -> new Thread(task).start()))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(e.getCause());
      throw e;
    }
  }

  private final class Pod {
    private final Path dataDir = Scratch.directory();
    private Server server;
    private URI address;

    void configure() {
      SettingValues values = SettingValues.defaults().withFile(Path.of("conf/load-test.yaml"));
      values.with("dataDir", dataDir.toString(), "the test");
      values.with("server.port", address == null ? "0" : "" + address.getPort(), "the test");
      settings.forEach((name, value) -> values.with(name, value, "the test"));
      server = new Server(Settings.from(values), demo, clock);
    }
  }
}
