package kindling.tools.services;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;

/** Bodiless requests to local services. */
final class Http {
  private static final int TIMEOUT_MILLIS = 20_000;

  private Http() {}

  static URI loopback(int port) {
    return URI.create("http://" + Ports.LOOPBACK + ":" + port);
  }

  static boolean succeeds(String method, URI url) throws IOException {
    HttpURLConnection connection = open(method, url);
    try {
      return connection.getResponseCode() / 100 == 2;
    } finally {
      connection.disconnect();
    }
  }

  /** Fails on an error status. */
  static String body(URI url) throws IOException {
    try (InputStream body = open("GET", url).getInputStream()) {
      return new String(body.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private static HttpURLConnection open(String method, URI url) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
    connection.setRequestMethod(method);
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    return connection;
  }
}
