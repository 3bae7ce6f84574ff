package kindling.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import kindling.core.Rate;
import kindling.core.StartupException;
import kindling.edge.EdgeSettings;
import kindling.edge.Gatekeeper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @TempDir Path directory;

  private SettingValues file(String yaml) throws IOException {
    return SettingValues.defaults()
        .withFile(Files.writeString(directory.resolve("settings.yaml"), yaml));
  }

  @Test
  void theDefaultsAreSafe() {
    Settings settings = Settings.from(SettingValues.defaults());
    assertThat(settings.edge().host()).isEqualTo("127.0.0.1");
    assertThat(settings.edge().trustedProxies()).isEmpty();
    assertThat(settings.auth().keys()).isEqualTo(new Gatekeeper.Keys("", ""));
    assertThat(settings.limits().swipes())
        .isEqualTo(new Rate("swipes", Duration.ofMillis(100), 30));
    assertThat(settings.limits().likesPerDay()).isEqualTo(100);
  }

  @Test
  void variablesOutrankFiles() throws IOException {
    SettingValues values =
        file("server: {port: 1, host: '::1'}")
            .withEnvironment(
                Map.of(
                    "KINDLING_SERVER_PORT",
                    "2",
                    "KINDLING_SERVER_CORS_ORIGINS",
                    "https://a.example, https://b.example",
                    "HOME",
                    "/"));
    EdgeSettings edge = Settings.from(values).edge();

    assertThat(edge.port()).isEqualTo(2);
    assertThat(edge.host()).isEqualTo("::1");
    assertThat(edge.corsOrigins()).containsExactly("https://a.example", "https://b.example");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFserver:\r\n  port: 9\r\n",
        "---\nserver.port: '9'\nmail:\n",
        "# note\nserver:\n    port: 9 # why\n...\n"
      })
  void aFileAsPeopleSaveItReadsTheSame(String yaml) throws IOException {
    assertThat(Settings.from(file(yaml)).edge().port()).isEqualTo(9);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          server: {prot: 1}                       | server.prot
          sever: {}                               | sever
          server: 1                               | server
          server: {port: 70000}                   | server.port
          server: {port: 1, port: 2}              | port
          server: {trustedProxies: [proxy]}       | server.trustedProxies
          server: {corsOrigins: ['https://a.b/']} | server.corsOrigins
          admin: {key: hunter2}                   | admin.key
          mail: {password: 0123}                  | mail.password
          mail: {security: maybe}                 | mail.security
          database: {url: 'mysql://u:hunter2@h'}  | database.url
          auth: {accessTokenLife: 15}             | auth.accessTokenLife
          limits: {swipes: {rate: 0/s}}           | limits.swipes.rate
          profile: {genders: []}                  | profile.genders
          mail: {password: "hunter2}              | line 1
          """)
  void aMistakeIsNamedAndItsValueIsNot(String yaml, String name) {
    assertThatThrownBy(() -> Settings.from(file(yaml)))
        .isInstanceOf(StartupException.class)
        .hasMessageContaining(name)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"database.url", "auth.secret", "photos.s3.url"})
  void aClusterNamesWhatItsPodsMustShare(String missing) {
    SettingValues values = SettingValues.defaults().withFile(Path.of("conf/cluster.yaml"));
    Map.of(
            "database.url", "postgresql://kindling@db/kindling",
            "auth.secret", "s".repeat(32),
            "photos.s3.url", "http://s3/photos",
            "photos.s3.accessKey", "a",
            "photos.s3.secretKey", "b")
        .forEach((name, value) -> values.with(name, value, "a test"));
    assertThat(Settings.from(values).drain()).isPositive();
    assertThatThrownBy(() -> Settings.from(values.with(missing, "", "a test")))
        .hasMessageEndingWith("is cluster, which needs " + missing);
  }

  @Test
  void anUnknownVariableIsNamed() {
    assertThatThrownBy(
            () -> SettingValues.defaults().withEnvironment(Map.of("KINDLING_ADMIN_KYE", "x")))
        .hasMessage("KINDLING_ADMIN_KYE is not a setting");
  }

  @Test
  void theLoadTestOverlayChangesEveryLimitAndNothingElse() {
    SettingValues defaults = SettingValues.defaults();
    SettingValues overlaid = SettingValues.defaults().withFile(Path.of("conf/load-test.yaml"));
    assertThat(defaults.names())
        .allMatch(
            name -> defaults.get(name).equals(overlaid.get(name)) != name.startsWith("limits."));
  }
}
