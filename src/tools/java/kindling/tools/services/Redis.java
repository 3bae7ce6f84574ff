package kindling.tools.services;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/** One Redis server. It has an append-only file, so only a wipe loses its keys. */
public record Redis(URI url, ManagedProcess process) implements Service {
  public static Redis in(Launcher launcher) throws IOException {
    Path server =
        Programs.nativeProgram(
            "redis-server", "redis-server", "8.8.0", "Redis 7 or later (apt install redis-server)");
    Home home = launcher.home("redis");
    int port = home.port("client");
    home.write(
        "redis.conf",
        """
        bind %s
        port %d
        dir data
        save ""
        appendonly yes
        """
            .formatted(Ports.LOOPBACK, port));
    return new Redis(
        URI.create("redis://" + Ports.LOOPBACK + ":" + port),
        home.process(
            new ProcessBuilder(server.toString(), "redis.conf"),
            home.log().contains("Ready to accept connections")));
  }

  @Override
  public void start() throws IOException {
    process.start();
  }
}
