package kindling.app;

import io.vertx.core.net.ClientOptionsBase;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a section's {@code caFile}, {@code certFile} and {@code keyFile} for a Vert.x client. */
final class ClientTls {
  private ClientTls() {}

  /** Files without TLS are refused, since whoever set them believes the traffic is encrypted. */
  static <T extends ClientOptionsBase> T configure(
      T options, boolean tls, SettingValues values, String section) {
    String authority = file(values.get(section + ".caFile"), tls);
    String certificate = file(values.get(section + ".certFile"), tls);
    String key = file(values.get(section + ".keyFile"), tls);
    if (certificate.isEmpty() != key.isEmpty()) {
      throw values.get(section + ".certFile").invalid("and keyFile must be set together");
    }
    options.setSsl(tls);
    if (!authority.isEmpty()) {
      options.setTrustOptions(new PemTrustOptions().addCertPath(authority));
    }
    if (!key.isEmpty()) {
      options.setKeyCertOptions(new PemKeyCertOptions().setCertPath(certificate).setKeyPath(key));
    }
    return options;
  }

  private static String file(Setting setting, boolean tls) {
    if (setting.text().isEmpty()) {
      return "";
    }
    if (!tls) {
      throw setting.invalid("needs URLs that use TLS");
    }
    if (!Files.isReadable(setting.parsed("a path", path -> Path.of(path.text())))) {
      throw setting.invalid("must be a readable PEM file");
    }
    return setting.text();
  }
}
