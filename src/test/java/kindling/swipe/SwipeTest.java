package kindling.swipe;

import static kindling.testing.Async.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import kindling.testing.Answer;
import kindling.testing.Api;
import kindling.testing.ApiTest;
import kindling.testing.Person;
import kindling.testing.TestServer;
import kindling.testing.Town;
import org.junit.jupiter.api.Test;

class SwipeTest extends ApiTest {
  private static JsonObject item(String userId, String decision) {
    return JsonObject.of("userId", userId, "decision", decision);
  }

  private static List<JsonObject> batch(Person person, List<JsonObject> swipes) {
    return person
        .api()
        .post("/v1/swipes", JsonObject.of("swipes", swipes))
        .expect(200)
        .list("results");
  }

  @Test
  void aReplayIsHarmlessAndTheOppositeIsAConflict() {
    Person ann = town.person();
    for (List<String> decisions : List.of(List.of("like", "pass"), List.of("pass", "like"))) {
      String target = town.person().id();
      ann.swipe(target, decisions.get(0)).expect(200);
      ann.swipe(target, decisions.get(0)).expect(200);
      ann.swipe(target, decisions.get(1)).expectProblem(409, "already_decided");
    }
    ann.swipe(ann.id(), "like").expectInvalid("userId");
  }

  @Test
  void nobodyCanTellAPassABlockAndAnUnknownIdApart() {
    Person ann = town.person();
    Person passer = town.person();
    Person blocker = town.person();
    passer.pass(ann);
    blocker.like(ann);
    blocker.block(ann);

    for (String target :
        List.of(passer.id(), blocker.id(), town.person().id(), UUID.randomUUID().toString())) {
      assertThat(ann.swipe(target, "like").expect(200).text()).isEqualTo("{\"match\":null}");
      ann.swipe(target, "pass").expect(409);
    }
  }

  @Test
  void aBatchAnswersEachSwipeInOrder() {
    Person ann = town.person();
    Person admirer = town.person();
    String other = town.person().id();
    admirer.like(ann);

    List<JsonObject> results =
        batch(
            ann,
            List.of(
                item(other, "like"),
                item(ann.id(), "like"),
                item(other, "pass"),
                item(admirer.id(), "like")));

    assertThat(results)
        .extracting(result -> result.getInteger("status"))
        .containsExactly(200, 400, 409, 200);
    assertThat(results.get(3).getJsonObject("match")).isEqualTo(ann.matches().get(0));
  }

  @Test
  void aMalformedBatchChangesNothing() {
    Person ann = town.person();
    String other = town.person().id();
    Api own = ann.api();
    own.post(
            "/v1/swipes",
            JsonObject.of("swipes", List.of(item(other, "like"), item(other, "maybe"))))
        .expectInvalid("swipes[1].decision");
    own.post("/v1/swipes", JsonObject.of("swipes", Collections.nCopies(31, item(other, "like"))))
        .expectInvalid("swipes");
    eventually(() -> assertThat(ann.deck()).containsExactly(other));
    assertThat(batch(ann, Collections.nCopies(30, item(other, "pass")))).hasSize(30);
  }

  @Test
  void theCapCountsDistinctNewLikesAndSurvivesARestart() {
    try (TestServer server = TestServer.with("limits.likesPerDay", "2")) {
      List<Person> people = new Town(server.api()).people(6);
      Person ann = people.get(0);
      people.get(1).like(ann);
      ann.pass(people.get(2));
      ann.swipe(people.get(2).id(), "like").expect(409);

      assertThat(Api.concurrently(List.of(1, 1, 1), n -> ann.like(people.get(n))))
          .doesNotContainNull();
      assertThat(ann.matches()).hasSize(1);
      ann.like(people.get(3));
      server.restart();

      Answer capped = ann.swipe(people.get(4).id(), "like").expectProblem(429, "like_cap");
      assertThat(Integer.parseInt(capped.header("retry-after"))).isBetween(86_000, 86_400);
      assertThat(ann.like(people.get(1))).isNotNull();
      eventually(() -> assertThat(ann.deck()).contains(people.get(4).id()));

      server.clock().skip(Duration.ofHours(24));
      Person tomorrow = ann.signInAgain();
      List.of(1, 3, 4, 5).forEach(n -> tomorrow.like(people.get(n)));
    }
  }

  @Test
  void theBucketRefusesWhatComesAfterItsBurst() {
    try (TestServer server =
        TestServer.with("limits.swipes.rate", "1/h", "limits.swipes.burst", "5")) {
      Person ann = new Town(server.api()).person();
      List<JsonObject> swipes =
          Stream.generate(() -> item(UUID.randomUUID().toString(), "pass")).limit(7).toList();

      assertThat(batch(ann, swipes))
          .filteredOn(result -> result.getInteger("status") == 429)
          .hasSize(2)
          .allMatch(result -> result.getInteger("retryAfter") > 0);
      ann.swipe(UUID.randomUUID().toString(), "pass").expectProblem(429, "rate_limited");
    }
  }

  @Test
  void aPassLapsesAfterSixtyDaysAndALikeAfterNinetyFromItsFirstTime() {
    try (TestServer server = TestServer.with("auth.accessTokenLife", "100d")) {
      Town village = new Town(server.api());
      List<Person> people = village.people(3);
      village.awaitIndexed();
      Person ann = people.get(0);
      Person passed = people.get(1);
      Person liked = people.get(2);
      ann.pass(passed);
      ann.like(liked);

      server.clock().skip(Duration.ofDays(59));
      assertThat(ann.deck()).isEmpty();
      ann.swipe(passed.id(), "like").expect(409);
      ann.like(liked);

      server.clock().skip(Duration.ofDays(1));
      assertThat(ann.deck()).containsExactly(passed.id());
      ann.like(passed);

      server.clock().skip(Duration.ofDays(30));
      assertThat(liked.like(ann)).isNull();
      assertThat(passed.like(ann)).isNotNull();
      eventually(() -> assertThat(ann.deck()).containsExactly(liked.id()));
    }
  }
}
