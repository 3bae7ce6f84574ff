package kindling.tools.services;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Hands out ports that stay free while a service is slow to start, or down for a test. */
final class Ports {
  static final String LOOPBACK = "127.0.0.1";

  // Below the range from which Linux serves outgoing connections and binds to port 0.
  private static final int FIRST = 20_000;
  private static final int END = 32_768;

  // Port n is reserved by locking byte n of a shared file for as long as this JVM lives.
  private static final Map<Integer, FileLock> reserved = new HashMap<>();
  private static @Nullable FileChannel reservations;

  private Ports() {}

  static synchronized int reserve() throws IOException {
    if (reservations == null) {
      reservations = FileChannel.open(Cache.directory().resolve("ports.lock"), CREATE, WRITE);
    }
    for (int attempt = 0; attempt < 1_000; attempt++) {
      int port = ThreadLocalRandom.current().nextInt(FIRST, END);
      if (!reserved.containsKey(port)) {
        FileLock lock = reservations.tryLock(port, 1, false);
        if (lock != null) {
          reserved.put(port, lock);
          if (isFree(port)) {
            return port;
          }
        }
      }
    }
    throw new IOException("Found no free port between " + FIRST + " and " + END);
  }

  static InetSocketAddress address(int port) {
    return new InetSocketAddress(InetAddresses.forString(LOOPBACK), port);
  }

  static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(address(port));
      return true;
    } catch (IOException taken) {
      return false;
    }
  }
}
