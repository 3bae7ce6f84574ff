package kindling.edge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.stream.Stream;
import kindling.api.Endpoint;
import kindling.testing.Answer;
import kindling.testing.Api;
import kindling.testing.ApiTest;
import kindling.testing.Async;
import kindling.testing.Person;
import kindling.testing.TestServer;
import kindling.testing.Town;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpTest extends ApiTest {
  /** For what a well-behaved client library refuses to send. */
  private static String raw(Api api, String request) throws IOException {
    try (Socket socket = new Socket(api.address().getHost(), api.address().getPort())) {
      socket.setSoTimeout((int) Async.PATIENCE.toMillis());
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Test
  void everyGuardedEndpointChecksTheCallerBeforeTheRequest() {
    String userToken = town.person().accessToken();
    for (Endpoint endpoint : SHARED.endpoints()) {
      if (endpoint.access() != Endpoint.Access.ANYONE) {
        String wrongToken =
            endpoint.access() == Endpoint.Access.USER ? TestServer.ADMIN_KEY : userToken;
        for (Api caller : List.of(api, api.as(wrongToken))) {
          String path = endpoint.path().replaceAll("\\{\\w+}", "x") + "?limit=x";
          caller.call(endpoint.method().name(), path, "{").expectProblem(401, "unauthorized");
        }
      }
    }
  }

  @Test
  void withNoAdminKeyNothingOpensTheAdminRoutes() {
    String token = "a-metrics-token-that-is-only-for-tests";
    try (TestServer server = TestServer.with("admin.key", "", "metrics.token", token)) {
      List.of("", token)
          .forEach(key -> server.api().as(key).post("/v1/admin/users", town.profile()).expect(401));
      assertThat(server.api().as(token).get("/metrics").expect(200).text())
          .contains("route=\"/v1/admin/users\",status=\"401\"");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{",
        "[]",
        "null",
        "7",
        " ",
        "{} {}",
        "{\"bio\":\"a\",\"bio\":\"b\"}",
        "bio=a",
        "{\"bio\":NaN}"
      })
  void aBodyMustBeOneJsonObject(String body) {
    town.person().api().patch("/v1/me", body).expectInvalid("body");
  }

  @Test
  void bodiesHaveLimits() {
    Api ann = town.person().api();
    ann.patch("/v1/me", "{}" + " ".repeat(65_534)).expect(200);
    ann.patch("/v1/me", "{}" + " ".repeat(65_535)).expectProblem(413, "too_large");
    ann.patch("/v1/me", new byte[5_000_000]).expect(413);
    ann.patch("/v1/me", "{\"bio\":" + "[".repeat(15) + "]".repeat(15) + "}")
        .expectInvalid("bio must be a string");
    ann.patch("/v1/me", "{\"bio\":" + "[".repeat(16) + "]".repeat(16) + "}")
        .expectInvalid("16 levels");
    ann.patch("/v1/me", new byte[] {'{', '"', 'b', 'i', 'o', '"', ':', '"', (byte) 0xf1, '"', '}'})
        .expectInvalid("UTF-8");
  }

  @Test
  void aMonitorMayAskWithHead() {
    assertThat(api.unchecked("HEAD", "/health/ready", null).expect(200).text()).isEmpty();
  }

  @Test
  void unknownPathsAndMethodsGetProblemsToo() {
    api.get("/v1/nothing").expectProblem(404, "not_found");
    api.get("/nothing.js").expectProblem(404, "not_found");
    api.post("/v1/me", "{}").expectProblem(405, "method_not_allowed");
    api.get("/v1/ws").expectInvalid("WebSocket");
    api.get("/v1/demo/people").expect(404);
    api.get("/" + "x".repeat(5000)).expectProblem(400, "invalid_request");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET /v1/%zz",
        "GET /v1/deck?limit=%zz",
        "GET /v1/matches/x?a=%",
        "GET /../kindling.yaml",
        "GET /%2e%2e/kindling.yaml",
        "GET /%00",
        "GET x",
        "OPTIONS *"
      })
  void aMalformedTargetIsTheClientsError(String line) throws IOException {
    String headers =
        "host: test\r\nconnection: close\r\nauthorization: Bearer " + town.person().accessToken();
    assertThat(raw(api, line + " HTTP/1.1\r\n" + headers + "\r\n\r\n"))
        .startsWith("HTTP/1.1 4")
        .contains("application/problem+json");
  }

  @Test
  void aBodyThatNeverEndsIsGivenUpOn() throws IOException {
    try (TestServer server = TestServer.with("server.requestTimeout", "200ms")) {
      assertThat(
              raw(
                  server.api(),
                  "POST /v1/auth/code HTTP/1.1\r\nhost: test\r\ncontent-length: 9\r\n\r\n{"))
          .startsWith("HTTP/1.1 408");
    }
  }

  @Test
  void onePersonsRequestsAreLimited() {
    try (TestServer server =
        TestServer.with("limits.requests.rate", "1/h", "limits.requests.burst", "2")) {
      List<Person> people = new Town(server.api()).people(2);
      assertThat(Stream.of(0, 0, 0, 1).map(n -> people.get(n).api().get("/v1/me").status()))
          .containsExactly(200, 200, 429, 200);
    }
  }

  @Test
  void onlyConfiguredOriginsMayReadAnswers() {
    String origin = "capacitor://localhost";
    String allowed = "access-control-allow-origin";
    assertThat(api.withHeader("origin", origin).get("/v1/config").header(allowed)).isNull();
    try (TestServer server = TestServer.with("server.corsOrigins", origin)) {
      Api app = server.api().withHeader("origin", origin);
      Answer preflight =
          app.withHeader("access-control-request-method", "PATCH")
              .unchecked("OPTIONS", "/v1/me", null);

      assertThat(preflight.expect(204).header("access-control-allow-headers"))
          .contains("authorization");
      assertThat(app.get("/v1/me").expect(401).header(allowed)).isEqualTo(origin);
      assertThat(
              server
                  .api()
                  .withHeader("origin", "https://other.example")
                  .get("/v1/config")
                  .expect(200)
                  .header(allowed))
          .isNull();
    }
  }
}
