package kindling.account;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import kindling.testing.Answer;
import kindling.testing.Api;
import kindling.testing.ApiTest;
import kindling.testing.Person;
import kindling.testing.TestPostgres;
import kindling.testing.TestServer;
import kindling.testing.TestSocket;
import kindling.testing.Town;
import org.junit.jupiter.api.Test;

class SessionTest extends ApiTest {
  private static Answer refresh(Api api, String token) {
    return api.post("/v1/auth/token", JsonObject.of("refreshToken", token));
  }

  @Test
  void aRefreshWhoseAnswerWasLostCanBeRepeated() {
    Person ann = town.person();
    List<Person> answers =
        Api.concurrently(
            List.of(1, 2, 3),
            n -> new Person(api, refresh(api, ann.refreshToken()).expect(200).json()));

    assertThat(answers)
        .extracting(Person::refreshToken)
        .containsOnly(answers.get(0).refreshToken())
        .doesNotContain(ann.refreshToken());
    answers.get(2).api().get("/v1/me").expect(200);
    refresh(api, answers.get(2).refreshToken()).expect(200);
  }

  @Test
  void reuseLongAfterEndsThatSessionOnly() {
    try (TestServer server = TestServer.with()) {
      Api own = server.api();
      Person stolen = new Town(own).person();
      Person otherDevice = stolen.signInAgain();
      Person current = new Person(own, refresh(own, stolen.refreshToken()).json());
      server.clock().skip(Duration.ofMinutes(6));

      refresh(own, stolen.refreshToken()).expect(401);

      refresh(own, current.refreshToken()).expect(401);
      current.api().get("/v1/me").expectProblem(401, "unauthorized");
      otherDevice.api().get("/v1/me").expect(200);
    }
  }

  @Test
  void tokensExpireAndOnlyHashesAreStored() {
    try (TestServer server = TestServer.with()) {
      Person ann = new Town(server.api()).person();
      Row stored =
          TestPostgres.query(server.databaseUrl(), "SELECT encode(token_hash, 'hex') FROM sessions")
              .get(0);
      assertThat(stored.getString(0))
          .isEqualTo(Hashing.sha256().hashString(ann.refreshToken(), UTF_8).toString());

      server.clock().skip(Duration.ofMinutes(15));
      ann.api().get("/v1/me").expectProblem(401, "token_expired");
      String next =
          refresh(server.api(), ann.refreshToken()).expect(200).json().getString("refreshToken");
      server.clock().skip(Duration.ofDays(90));
      refresh(server.api(), next).expect(401);
    }
  }

  @Test
  void anAlteredOrMisusedTokenIsWorthNothing() {
    Person ann = town.person();
    String token = ann.accessToken();
    for (int i = 0; i < token.length(); i++) {
      String altered =
          token.substring(0, i) + (token.charAt(i) == 'A' ? 'B' : 'A') + token.substring(i + 1);
      api.as(altered).get("/v1/me").expectProblem(401, "unauthorized");
    }
    api.as(ann.refreshToken()).get("/v1/me").expect(401);
    api.as(TestServer.ADMIN_KEY).get("/v1/me").expect(401);
    refresh(api, token).expect(401);
    refresh(api, "").expect(401);
    ann.api().get("/v1/me").expect(200);
  }

  @Test
  void signingOutEndsOneDeviceOrAll() {
    Person phone = town.person();
    Person tablet = phone.signInAgain();
    Person laptop = phone.signInAgain();
    try (TestSocket phones = phone.connect();
        TestSocket tablets = tablet.connect()) {
      phone.api().post("/v1/auth/sign-out", null).expect(204);

      assertThat(phones.closeCode()).isEqualTo(4200);
      phone.api().get("/v1/me").expect(401);
      refresh(api, phone.refreshToken()).expect(401);
      assertThat(tablets.pending()).isEmpty();

      laptop.api().post("/v1/auth/sign-out", JsonObject.of("everywhere", true)).expect(204);
      assertThat(tablets.closeCode()).isEqualTo(4200);
      tablet.api().get("/v1/me").expect(401);
    }
  }

  @Test
  void provisioningIsSafeToRetry() {
    Api admin = api.as(TestServer.ADMIN_KEY);
    String email = SignInTest.newAddress();
    JsonObject body = town.profile("email", email, "externalId", "crm-" + email);

    List<String> ids =
        Api.concurrently(
            List.of(1, 2, 3),
            n -> admin.post("/v1/admin/users", body).expect(201).json().getString("userId"));

    assertThat(ids).containsOnly(SignInTest.signIn(SHARED, email).getString("userId"));
    admin
        .post("/v1/admin/users", body.put("externalId", "another"))
        .expectProblem(409, "identity_taken");
    body.remove("location");
    admin.post("/v1/admin/users", body).expectInvalid("location");
    admin.post("/v1/admin/users/" + UUID.randomUUID() + "/sessions", null).expect(404);
  }
}
