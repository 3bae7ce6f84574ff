package kindling.store.postgres;

import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.vertx.pgclient.PgConnectOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import kindling.core.StartupException;
import org.apache.commons.io.FileUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A real PostgreSQL server in a directory that this process has to itself: on loopback only, behind
 * a password, with fsync on. It is started again if it dies.
 */
public final class EmbeddedPostgres implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedPostgres.class);
  private static final String USER = "kindling";
  private static final int LONGEST_WAIT_SECONDS = 3600;

  private static final String SETTINGS =
      """
      # Rewritten at every start. Your own settings go in postgresql.auto.conf.
      listen_addresses = '127.0.0.1'
      unix_socket_directories = ''
      fsync = on
      synchronous_commit = on
      dynamic_shared_memory_type = mmap
      max_wal_size = 4GB
      checkpoint_timeout = 15min
      random_page_cost = 1.1
      timezone = 'UTC'
      log_timezone = 'UTC'
      # An error's detail and statement would quote people's data.
      log_error_verbosity = terse
      log_min_error_statement = panic
      log_checkpoints = off
      """;

  private final Path data;
  private final Path log;
  private final PostgresBinaries binaries;
  private final String password;
  private final int port;
  private final ScheduledExecutorService supervisor =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setNameFormat("postgres-supervisor").setDaemon(true).build());
  private boolean closed;

  private EmbeddedPostgres(Path directory, String password) throws IOException {
    this.data = directory.resolve("data");
    this.log = directory.resolve("server.log");
    this.password = password;
    // The server outlives a killed Kindling, on a port that the next one does not know.
    stop(LONGEST_WAIT_SECONDS);
    this.binaries = PostgresBinaries.unpackUnder(directory.resolve("programs"));
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      this.port = free.getLocalPort();
    }
  }

  /** Creates the database if it is new, and returns once it accepts connections. */
  public static EmbeddedPostgres start(Path directory, String password, int maxConnections) {
    try {
      EmbeddedPostgres server =
          new EmbeddedPostgres(Files.createDirectories(directory).toRealPath(), password);
      server.initialize();
      server.configure(maxConnections);
      server.launch();
      var unused = server.supervisor.scheduleWithFixedDelay(server::revive, 1, 1, TimeUnit.SECONDS);
      return server;
    } catch (IOException e) {
      throw new StartupException("the embedded PostgreSQL in " + directory + " did not start", e);
    }
  }

  public PgConnectOptions connectOptions() {
    return new PgConnectOptions()
        .setHost("127.0.0.1")
        .setPort(port)
        .setDatabase("postgres")
        .setUser(USER)
        .setPassword(password);
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    supervisor.shutdown();
    // If it takes longer, it finishes by itself, or the next start waits for it.
    stop(10);
  }

  private void stop(int waitSeconds) throws IOException {
    Optional<ProcessHandle> server = postmaster();
    if (server.isPresent()) {
      PostgresBinaries.of(server.get())
          .run(data, "pg_ctl", "stop", "--pgdata=.", "--mode=fast", "--timeout=" + waitSeconds);
    }
  }

  // Built aside and then renamed, so that a start which is killed leaves no half-made database.
  private void initialize() throws IOException {
    if (!Files.exists(data)) {
      Path partial = data.resolveSibling("data.partial");
      Path passwordFile = Files.writeString(data.resolveSibling("password.partial"), password);
      FileUtils.deleteDirectory(partial.toFile());
      binaries.run(
          data.resolveSibling("."),
          "initdb",
          "--pgdata=" + partial.getFileName(),
          "--username=" + USER,
          "--pwfile=" + passwordFile,
          "--auth=scram-sha-256",
          "--encoding=UTF8",
          "--locale=C",
          "--locale-provider=builtin",
          "--builtin-locale=C.UTF-8");
      Files.delete(passwordFile);
      Files.move(partial, data, StandardCopyOption.ATOMIC_MOVE);
    }
    String version = Files.readString(data.resolve("PG_VERSION")).strip();
    if (!version.equals(PostgresBinaries.MAJOR_VERSION)) {
      throw new StartupException(
          data
              + " was written by PostgreSQL "
              + version
              + ", but this jar has "
              + PostgresBinaries.MAJOR_VERSION);
    }
  }

  private void configure(int maxConnections) throws IOException {
    // By default the heap is a quarter of the memory, so this is a sixteenth.
    long bufferMegabytes = Math.max(128, (Runtime.getRuntime().maxMemory() >> 20) / 4);
    Files.writeString(
        data.resolve("postgresql.conf"),
        SETTINGS
            + String.format(
                Locale.ROOT,
                "port = %d\nmax_connections = %d\nshared_buffers = %dMB\n",
                port,
                maxConnections,
                bufferMegabytes));
  }

  // pg_ctl detaches the server from the terminal, so that Ctrl-C lets requests finish first.
  private void launch() throws IOException {
    // PostgreSQL would take any process that has since got the dead server's id for itself.
    Files.deleteIfExists(data.resolve("postmaster.pid"));
    // Relative paths, because pg_ctl passes its arguments through a shell.
    binaries.run(
        data,
        "pg_ctl",
        "start",
        "--pgdata=.",
        "--log=../" + log.getFileName(),
        "--timeout=" + LONGEST_WAIT_SECONDS);
  }

  private synchronized void revive() {
    try {
      if (!closed && postmaster().isEmpty()) {
        LOG.warn("PostgreSQL has died; starting it again");
        launch();
      }
    } catch (IOException e) {
      LOG.warn("PostgreSQL did not start; see {}", log);
    }
  }

  /** The running server of this directory. An id alone proves nothing, since ids are reused. */
  public Optional<ProcessHandle> postmaster() throws IOException {
    String pid;
    try {
      pid = Files.readString(data.resolve("postmaster.pid")).lines().findFirst().orElse("");
    } catch (NoSuchFileException stopped) {
      return Optional.empty();
    }
    String programs = data.resolveSibling("programs").toString();
    return Optional.ofNullable(Longs.tryParse(pid))
        .flatMap(ProcessHandle::of)
        .filter(process -> process.info().command().orElse("").startsWith(programs));
  }
}
