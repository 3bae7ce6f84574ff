package kindling.app;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kindling.testing.Async;
import kindling.testing.TestServer;
import kindling.testing.TestSocket;
import kindling.testing.Town;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the Dockerfile and deploy/ to the server's real settings and metrics. */
class DeploymentFilesTest {
  private static final String SECRET = "0123456789abcdef".repeat(4);

  /** What the stores may take to close, after the last request. */
  private static final Duration CLOSING = Duration.ofSeconds(30);

  @ParameterizedTest
  @CsvSource({"compose.yaml, /services/kindling, SOLO", "compose.cluster.yaml, /x-pod, CLUSTER"})
  void aComposeServiceHasValidSettingsAndTimeToStop(String file, String pointer, Mode mode)
      throws IOException {
    JsonNode service = yaml(file).at(pointer);
    Map<String, String> environment = imageEnvironment();
    service
        .required("environment")
        .forEachEntry(
            (name, value) ->
                environment.put(name, value.asText().replaceAll("\\$\\{.*?}", SECRET)));
    SettingValues values = SettingValues.defaults().withEnvironment(environment);

    assertThat(Settings.from(values).mode()).isEqualTo(mode);
    assertThat(new Setting("stop_grace_period", service.get("stop_grace_period"), file).duration())
        .isGreaterThanOrEqualTo(timeToStop(values));
  }

  @Test
  void aKubernetesPodHasValidSettingsAndTimeToStop() throws IOException {
    Map<String, String> environment = imageEnvironment();
    // The Secret is the one that the manual has people make.
    environment.putAll(assignmentsIn(read("docs/deployment.md").replace("...", SECRET)));
    SettingValues values =
        SettingValues.defaults()
            .withFile(Path.of("deploy/kubernetes/settings.yaml"))
            .withEnvironment(environment);
    JsonNode pod = yaml("kubernetes/deployment.yaml").at("/spec/template/spec");
    long preStop = pod.requiredAt("/containers/0/lifecycle/preStop/sleep/seconds").asLong();

    assertThat(Settings.from(values).mode()).isEqualTo(Mode.CLUSTER);
    assertThat(Duration.ofSeconds(pod.required("terminationGracePeriodSeconds").asLong()))
        .isGreaterThanOrEqualTo(timeToStop(values).plusSeconds(preStop));
  }

  @Test
  void everyVariableThatIsMentionedIsASetting() throws IOException {
    List<String> variables =
        SettingValues.defaults().names().stream().map(SettingValues::variableOf).toList();
    try (Stream<Path> files = Files.walk(Path.of("deploy"))) {
      // The .env files are someone's own, and not in the repository.
      for (Path file :
          files
              .filter(file -> Files.isRegularFile(file) && !file.toString().endsWith(".env"))
              .toList()) {
        assertThat(find("KINDLING_\\w+", Files.readString(file)).map(MatchResult::group))
            .as("the variables in %s", file)
            .isSubsetOf(variables);
      }
    }
  }

  @Test
  void theDashboardAsksOnlyForWhatIsServed() throws IOException {
    String queries =
        String.join(
            "\n",
            new ObjectMapper()
                .readTree(read("deploy/grafana/dashboard.json"))
                .findValuesAsText("expr"));
    List<MatchResult> selectors = find("(\\w+)\\{((?:\"[^\"]*\"|[^\"}])*)}", queries).toList();
    assertThat(selectors).hasSizeGreaterThanOrEqualTo((int) queries.lines().count());

    try (TestServer server = TestServer.with()) {
      // A series appears with its first event.
      Town.Matched match = new Town(server.api()).match();
      match.ann().deck();
      try (TestSocket socket = match.ann().connect()) {
        socket.sendBinary();
        socket.closeCode();
      }
      Async.eventually(
          () -> {
            String served = server.api().as(TestServer.ADMIN_KEY).get("/metrics").text();
            selectors.forEach(
                selector -> assertServed(served, selector.group(1), selector.group(2)));
          });
    }
  }

  /**
   * Prometheus adds job and instance. Of a label that is matched by pattern, only the name counts.
   */
  private static void assertServed(String served, String metric, String matchers) {
    String[] labels =
        find("\\b(?!job|instance)\\w+=(\"[^\"]*\")?", matchers)
            .map(MatchResult::group)
            .toArray(String[]::new);
    assertThat(served.lines().filter(line -> line.matches(metric + "[{ ].*")))
        .as("%s{%s}", metric, matchers)
        .anyMatch(series -> Stream.of(labels).allMatch(series::contains));
  }

  private static Duration timeToStop(SettingValues values) {
    Settings settings = Settings.from(values);
    return settings.drain().plus(settings.edge().shutdownGrace()).plus(CLOSING);
  }

  private static Map<String, String> imageEnvironment() throws IOException {
    return new HashMap<>(assignmentsIn(read("Dockerfile")));
  }

  private static Map<String, String> assignmentsIn(String text) {
    return find("(KINDLING_\\w+)=(\\S+)", text)
        .collect(toMap(match -> match.group(1), match -> match.group(2)));
  }

  private static Stream<MatchResult> find(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results();
  }

  private static JsonNode yaml(String file) throws IOException {
    return new YAMLMapper().readTree(read("deploy/" + file));
  }

  private static String read(String file) throws IOException {
    return Files.readString(Path.of(file));
  }
}
