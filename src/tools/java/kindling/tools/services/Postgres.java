package kindling.tools.services;

import java.io.IOException;
import kindling.store.postgres.PostgresBinaries;

/** The PostgreSQL that the jar carries, but in the foreground and on a port that it keeps. */
public record Postgres(String url, ManagedProcess process) implements Service {
  // The arguments are whatever must come before a program's path. An old pid file would be taken
  // for a running server once another process has that id.
  private static final String INITIALIZE_AND_RUN =
      """
      [ -e data/PG_VERSION ] ||
        "$@" "$BIN/initdb" --pgdata=data --username=kindling --pwfile=password \
          --auth=scram-sha-256 --encoding=UTF8 --locale=C || exit
      rm -f data/postmaster.pid
      exec "$@" "$BIN/postgres" -D data -h 127.0.0.1 -p "$PORT" -k '' \
        -c dynamic_shared_memory_type=mmap -c lc_messages=C
      """;

  public static Postgres in(Launcher launcher) throws IOException {
    Home home = launcher.home("postgres");
    int port = home.port("client");
    String password = home.secret("password");
    PostgresBinaries binaries = PostgresBinaries.unpackUnder(home.directory().resolve("programs"));
    ProcessBuilder command = new ProcessBuilder("sh", "-c", INITIALIZE_AND_RUN, "postgres");
    command.command().addAll(PostgresBinaries.unprivileged());
    command.environment().put("BIN", binaries.folder().toString());
    command.environment().put("PORT", "" + port);
    return new Postgres(
        "postgresql://kindling:%s@%s:%d/postgres".formatted(password, Ports.LOOPBACK, port),
        home.process(command, home.log().contains("ready to accept connections")));
  }

  @Override
  public void start() throws IOException {
    process.start();
  }
}
