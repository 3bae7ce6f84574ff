package kindling.testing;

import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kindling.api.Endpoint;
import kindling.app.Server;
import kindling.app.SettingValues;
import kindling.app.Settings;

/** A real server in this JVM, on a database and a port of its own. */
public final class TestServer implements AutoCloseable {
  public static final String ADMIN_KEY = "an-admin-key-that-is-only-for-tests";

  private final TestClock clock = new TestClock();
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final boolean demo;
  private Server server;
  private URI address;

  private TestServer(boolean demo, String... namesAndValues) {
    this.demo = demo;
    settings.put("dataDir", Scratch.directory().toString());
    settings.put("database.url", TestPostgres.newUrl());
    settings.put("server.port", "0");
    settings.put("server.eventLoops", "2");
    settings.put("admin.key", ADMIN_KEY);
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

  /** Forgets all that was only in memory. Clients keep working, since the port stays. */
  public void restart() {
    close();
    settings.put("server.port", String.valueOf(address.getPort()));
    start();
  }

  public Api api() {
    return new Api(address);
  }

  public TestClock clock() {
    return clock;
  }

  public Path dataDir() {
    return Path.of(settings.get("dataDir"));
  }

  public String databaseUrl() {
    return settings.get("database.url");
  }

  public List<Endpoint> endpoints() {
    return server.endpoints();
  }

  @Override
  public void close() {
    server.close();
  }

  private void start() {
    SettingValues values = SettingValues.defaults().withFile(Path.of("conf/load-test.yaml"));
    settings.forEach((name, value) -> values.with(name, value, "the test"));
    server = new Server(Settings.from(values), demo, clock);
    try {
      address = server.start();
    } catch (RuntimeException e) {
      server.close();
      throw e;
    }
  }
}
