package kindling.tools.services;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;

/** Tells whether something is ready. An {@link IOException} means not yet. */
@FunctionalInterface
public interface Probe {
  boolean passes() throws IOException;

  default Probe and(Probe other) {
    return () -> passes() && other.passes();
  }

  /** Passes when the address accepts a connection. */
  static Probe accepts(InetSocketAddress address) {
    return () -> {
      try (Socket socket = new Socket()) {
        socket.connect(address, 1_000);
        return true;
      }
    };
  }

  /** Passes when a GET is answered with a 2xx status. */
  static Probe answers(URI url) {
    return () -> Http.succeeds("GET", url);
  }

  /** Passes when a GET is answered with a 2xx status and a body that contains the text. */
  static Probe says(URI url, String text) {
    return () -> Http.body(url).contains(text);
  }
}
