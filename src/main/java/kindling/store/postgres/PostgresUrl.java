package kindling.store.postgres;

import io.vertx.core.net.ClientSSLOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.SslMode;
import kindling.core.StartupException;

/** Reads a connection URL, with {@code sslmode} and {@code sslrootcert} as libpq means them. */
public final class PostgresUrl {
  private PostgresUrl() {}

  public static PgConnectOptions parse(String url) {
    PgConnectOptions options = PgConnectOptions.fromUri(url);
    String authority = options.getProperties().remove("sslrootcert");
    SslMode mode = options.getSslMode();
    ClientSSLOptions tls =
        new ClientSSLOptions()
            .setHostnameVerificationAlgorithm(mode == SslMode.VERIFY_FULL ? "HTTPS" : "");
    if (authority != null) {
      tls.setTrustOptions(new PemTrustOptions().addCertPath(authority));
    } else if (mode == SslMode.VERIFY_CA || mode == SslMode.VERIFY_FULL) {
      throw new StartupException("database.url needs sslrootcert to verify the server");
    } else {
      tls.setTrustAll(true);
    }
    return options.setSslOptions(tls);
  }
}
