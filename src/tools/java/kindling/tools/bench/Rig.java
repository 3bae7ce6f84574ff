package kindling.tools.bench;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import io.vertx.sqlclient.SqlConnection;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import kindling.store.postgres.EmbeddedPostgres;
import kindling.tools.bench.baseline.BaselineServer;
import kindling.tools.services.Home;
import kindling.tools.services.Launcher;
import kindling.tools.services.ManagedProcess;
import kindling.tools.services.Probe;

/** One PostgreSQL with a dataset in it, on which either server can be started. */
final class Rig implements AutoCloseable {
  enum Side {
    PRODUCT,
    BASELINE
  }

  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  // The same for both sides.
  private static final List<String> JVM = List.of(JAVA, "-Xms1g", "-Xmx1g", "-XX:+UseParallelGC");

  private final Vertx vertx =
      Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setPreferNativeTransport(true));
  private final Launcher launcher = Launcher.temporary();
  private final Dataset dataset;
  private final EmbeddedPostgres postgres;
  private final ProcessHandle postmaster;

  Rig(Dataset dataset) throws IOException {
    this.dataset = dataset;
    Path directory = launcher.home("postgres").data();
    this.postgres = EmbeddedPostgres.start(directory, "bench", 200);
    this.postmaster = postgres.postmaster().orElseThrow();
    execute("postgres", "CREATE DATABASE seed");
    SqlConnection seed = connect("seed");
    dataset.load(vertx, options("seed"), seed);
    BaselineServer.addDeckTable(seed)
        .compose(added -> seed.query("VACUUM ANALYZE").execute())
        .eventually(seed::close)
        .await();
  }

  Run.Result run(Side side, Function<Crowd, Workload> workload, Duration warmUp, Duration duration)
      throws IOException {
    execute("postgres", "CREATE DATABASE run TEMPLATE seed STRATEGY file_copy");
    Home home = launcher.home(side.name().toLowerCase(Locale.ROOT));
    int port = home.port("http");
    ManagedProcess server =
        home.process(
            command(side, port),
            Probe.answers(URI.create("http://127.0.0.1:" + port + "/health/ready")));
    server.start();
    SqlConnection database = connect("run");
    try {
      Context loop = vertx.getOrCreateContext();
      Crowd crowd = new Crowd(vertx, port, dataset);
      Run.on(loop, () -> crowd.signIn().mapEmpty()).await();
      return new Run(ProcessHandle.of(server.pid()).orElseThrow(), postmaster, database)
          .measure(loop, workload.apply(crowd), warmUp, duration);
    } finally {
      server.kill();
      database.close().await();
      execute("postgres", "DROP DATABASE run WITH (FORCE)");
    }
  }

  @Override
  public void close() throws IOException {
    vertx.close().await();
    postgres.close();
  }

  private ProcessBuilder command(Side side, int port) {
    PgConnectOptions run = options("run");
    String url =
        "postgresql://"
            + run.getUser()
            + ":"
            + run.getPassword()
            + "@127.0.0.1:"
            + run.getPort()
            + "/run";
    List<String> command = new ArrayList<>(JVM);
    command.addAll(
        side == Side.PRODUCT
            ? List.of(
                "-jar",
                absolute("target/kindling.jar"),
                "serve",
                "--port",
                "" + port,
                "--config",
                absolute("conf/load-test.yaml"))
            : List.of(
                "-cp",
                System.getProperty("java.class.path"),
                BaselineServer.class.getName(),
                "" + port,
                url));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder
        .environment()
        .putAll(Map.of("KINDLING_DATABASE_URL", url, "KINDLING_ADMIN_KEY", Crowd.ADMIN_KEY));
    return builder;
  }

  private static String absolute(String path) {
    return Path.of(System.getProperty("kindling.root"), path).toString();
  }

  private PgConnectOptions options(String database) {
    return postgres.connectOptions().setDatabase(database);
  }

  private SqlConnection connect(String database) {
    return PgConnection.connect(vertx, options(database)).await();
  }

  private void execute(String database, String sql) {
    SqlConnection connection = connect(database);
    connection.query(sql).execute().eventually(connection::close).await();
  }
}
