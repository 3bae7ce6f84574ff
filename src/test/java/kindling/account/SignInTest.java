package kindling.account;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kindling.testing.Answer;
import kindling.testing.Api;
import kindling.testing.ApiTest;
import kindling.testing.Person;
import kindling.testing.TestServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sign-in by code, with mail going to files. */
public class SignInTest extends ApiTest {
  private static final Pattern FIRST_NUMBER = Pattern.compile("\\d+");

  public static String newAddress() {
    return UUID.randomUUID() + "@example.com";
  }

  public static JsonObject signIn(TestServer server, String email) {
    return redeem(server.api(), email, mailedCode(server, email)).expect(200).json();
  }

  static Answer askForCode(Api api, String email) {
    return api.post("/v1/auth/code", JsonObject.of("email", email));
  }

  static Answer redeem(Api api, String email, String code) {
    return api.post("/v1/auth/token", JsonObject.of("email", email, "code", code));
  }

  static String codeIn(String body) {
    return FIRST_NUMBER.matcher(body).results().findFirst().orElseThrow().group();
  }

  private static String mailedCode(TestServer server, String email) {
    askForCode(server.api(), email).expect(202);
    try (Stream<Path> mails = Files.list(server.dataDir().resolve("mail"))) {
      String newest = Files.readString(mails.max(Comparator.naturalOrder()).orElseThrow());
      return codeIn(newest.substring(newest.indexOf("\n\n")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String otherThan(String code) {
    return code.equals("000000") ? "000001" : "000000";
  }

  @Test
  void theFirstSignInMakesAnEmptyProfile() {
    String email = newAddress();
    Person ann = new Person(api, signIn(SHARED, email));
    assertThat(ann.api().get("/v1/account").json().getString("email")).isEqualTo(email);
    assertThat(ann.api().get("/v1/me").json().getJsonArray("missing"))
        .containsExactly("name", "birthDate", "gender", "preferences.genders", "location");
  }

  @Test
  void caseAndSpaceMakeNoNewAccountButDotsAndPlusDo() {
    List<String> ids =
        Stream.of(
                " Ann.Lee+x@Example.com ",
                "ann.lee+x@example.com",
                "annlee+x@example.com",
                "ann.lee@example.com")
            .map(email -> signIn(SHARED, email).getString("userId"))
            .toList();
    assertThat(ids.get(0)).isEqualTo(ids.get(1));
    assertThat(ids.subList(1, 4)).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ann",
        "ann@",
        "@example.com",
        "a@b.co\r\nBcc: c@d.co",
        "a@b.co, c@d.co",
        "Ann <a@b.co>",
        "a@b..co"
      })
  void aMalformedAddressIsRefused(String email) {
    askForCode(api, email).expectInvalid("email");
  }

  @Test
  void aCodeWorksOnceAndOnlyForItsAddress() {
    String email = newAddress();
    String code = mailedCode(SHARED, email);
    redeem(api, newAddress(), code).expectProblem(401, "invalid_code");

    List<Integer> statuses =
        Api.concurrently(List.of(1, 2, 3, 4), n -> redeem(api, email, code).status());
    assertThat(statuses).containsExactlyInAnyOrder(200, 401, 401, 401);
  }

  @ParameterizedTest
  @CsvSource({"4, 200", "5, 401"})
  void aCodeHasFiveTries(int wrongGuesses, int status) {
    String email = newAddress();
    String code = mailedCode(SHARED, email);
    Api.concurrently(
        Collections.nCopies(wrongGuesses, otherThan(code)),
        wrong -> redeem(api, email, wrong).expect(401));
    redeem(api, email, code).expect(status);
  }

  @Test
  void aCodeLastsTenMinutes() {
    try (TestServer server = TestServer.with()) {
      String early = mailedCode(server, "early@example.com");
      String late = mailedCode(server, "late@example.com");
      server.clock().skip(Duration.ofMinutes(9));
      redeem(server.api(), "early@example.com", early).expect(200);
      server.clock().skip(Duration.ofMinutes(1));
      redeem(server.api(), "late@example.com", late).expect(401);
    }
  }

  @Test
  void codesAreLimitedPerAddressAndPerClientWhateverItClaims() {
    try (TestServer server =
        TestServer.with(
            "limits.codesPerAddress.rate",
            "1/h",
            "limits.codesPerAddress.burst",
            "1",
            "limits.codesPerClient.rate",
            "1/h",
            "limits.codesPerClient.burst",
            "3",
            "limits.guessesPerClient.rate",
            "1/h",
            "limits.guessesPerClient.burst",
            "1")) {
      Api client = server.api();
      askForCode(client, "a@example.com").expect(202);
      askForCode(client, "A@example.com").expectProblem(429, "rate_limited");
      askForCode(client, "b@example.com").expect(202);
      askForCode(client.withHeader("x-forwarded-for", "192.0.2.1"), "c@example.com").expect(429);
      redeem(client, "d@example.com", "000000").expect(401);
      redeem(client, "e@example.com", "000000").expect(429);
    }
  }

  @Test
  void aTrustedProxyNamesTheClient() {
    try (TestServer server =
        TestServer.with(
            "server.trustedProxies",
            "127.0.0.0/8",
            "limits.codesPerClient.rate",
            "1/h",
            "limits.codesPerClient.burst",
            "1")) {
      Function<String, Answer> askAs =
          chain -> askForCode(server.api().withHeader("x-forwarded-for", chain), newAddress());
      askAs.apply("192.0.2.1").expect(202);
      askAs.apply("192.0.2.2, 127.0.0.9").expect(202);
      askAs.apply("192.0.2.3, 192.0.2.1").expect(429);
      askAs.apply("192.0.2.2:51234").expect(429);
      askAs.apply("2001:db8::1").expect(202);
      askAs.apply("[2001:db8::2]:443").expect(429);
    }
  }
}
