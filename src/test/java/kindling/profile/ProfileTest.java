package kindling.profile;

import static kindling.testing.Async.eventually;
import static kindling.testing.Town.preferences;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import kindling.testing.Api;
import kindling.testing.ApiTest;
import kindling.testing.Person;
import kindling.testing.TestServer;
import kindling.testing.Town;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileTest extends ApiTest {
  @Test
  void anEditKeepsWhatItDoesNotName() {
    Person ann = town.person("bio", "Hello");
    JsonObject before = ann.api().get("/v1/me").json();

    JsonObject after =
        ann.edit(JsonObject.of("name", "Anne", "preferences", JsonObject.of("maxAge", 40))).json();

    before.put("name", "Anne").getJsonObject("preferences").put("maxAge", 40);
    assertThat(after).isEqualTo(before).isEqualTo(ann.api().get("/v1/me").json());
  }

  @Test
  void simultaneousEditsOfDifferentFieldsAllHold() {
    Person ann = town.person();
    List<JsonObject> edits =
        List.of(
            JsonObject.of("name", "Anne"),
            JsonObject.of("bio", "New"),
            JsonObject.of("gender", "nonbinary"),
            JsonObject.of("paused", true));
    Api.concurrently(edits, edit -> ann.edit(edit).expect(200));

    Map<String, Object> stored = ann.api().get("/v1/me").json().getMap();
    edits.forEach(edit -> assertThat(stored).containsAllEntriesOf(edit.getMap()));
  }

  @Test
  void onlyTheCentreOfACellIsKept() {
    Person ann = town.person("location", town.location(0.25, 0.1));
    JsonObject kept = ann.api().get("/v1/me").json().getJsonObject("location");
    assertThat(kept.getDouble("lat")).isEqualTo(town.location(0, 0).getDouble("lat"));
    assertThat(kept.getDouble("lon")).isEqualTo(town.location(0, 0).getDouble("lon"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ñ 李 محمد 👩‍👩‍👧",
        "<img src=x onerror=alert(1)>",
        "=1+1",
        "two\r\nlines",
        "'); --",
        "\\u0000 \"{a,b}\" NULL"
      })
  void textComesBackUnchanged(String text) {
    Person ann = town.person("name", text, "bio", text);
    Person bob = town.person();
    String matchId = ann.matchWith(bob);
    ann.send(matchId, text, text).expect(201);

    assertThat(bob.matches().get(0).getJsonObject("user").getMap())
        .containsEntry("name", text)
        .containsEntry("bio", text);
    assertThat(bob.messages(matchId, "").get(0).getMap())
        .containsEntry("text", text)
        .containsEntry("clientId", text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name                      | "name": ""
          name                      | "name": " \\u200b\\u3164"
          name                      | "name": null
          name                      | "name": "a\\u0000b"
          name                      | "name": "a\\ud83d"
          nmae                      | "nmae": "Ann"
          birthDate                 | "birthDate": "23/04/1995"
          birthDate                 | "birthDate": "1995-02-29"
          birthDate                 | "birthDate": "1850-01-01"
          gender                    | "gender": "robot"
          paused                    | "paused": "yes"
          location.lat              | "location": {"lat": 90.1, "lon": 0}
          location.lat              | "location": {"lat": 1e999, "lon": 0}
          location.lon              | "location": {"lat": 1}
          location.lon              | "location": {"lat": 1, "lon": "2"}
          preferences               | "preferences": []
          preferences.genders       | "preferences": {"genders": []}
          preferences.genders[1]    | "preferences": {"genders": ["man", 3]}
          preferences.minAge        | "preferences": {"minAge": 17}
          preferences.minAge        | "preferences": {"minAge": 20.5}
          preferences.minAge        | "preferences": {"minAge": 40, "maxAge": 30}
          preferences.maxDistanceKm | "preferences": {"maxDistanceKm": 161}
          preferences.maxDistanceKm | "preferences": {"maxDistanceKm": 18446744073709551621}
          """)
  void aBadFieldIsNamedAndNothingChanges(String field, String json) {
    Person ann = town.person();
    ann.api().patch("/v1/me", "{\"bio\": \"changed\", " + json + "}").expectInvalid(field);
    assertThat(ann.api().get("/v1/me").json().getString("bio")).isEmpty();
  }

  @Test
  void lengthsCountCodePoints() {
    Person ann = town.person();
    ann.edit(JsonObject.of("name", "😀".repeat(64), "bio", "😀".repeat(1000))).expect(200);
    ann.edit(JsonObject.of("name", "a".repeat(65))).expectInvalid("name");
    ann.edit(JsonObject.of("bio", "a".repeat(1001))).expectInvalid("bio");
  }

  @Test
  void agesTurnAtMidnightUtcWithNoEdit() {
    try (TestServer server = TestServer.with("auth.accessTokenLife", "9999d")) {
      Town village = new Town(server.api());
      server.clock().skipTo("2046-02-28T23:00:00Z");
      Person leapling = village.person();
      Person turningThirty = village.person("birthDate", "2016-03-01");
      Person fromThirty = village.person("preferences", preferences(30, 30, 50, "woman"));
      JsonObject leapDay = JsonObject.of("birthDate", "2028-02-29");

      leapling.edit(leapDay).expectProblem(400, "underage");
      leapling.edit(JsonObject.of("birthDate", "2099-01-01")).expectProblem(400, "underage");
      leapling.edit(JsonObject.of("birthDate", "2028-02-28")).expect(200);
      village.awaitIndexed();
      assertThat(fromThirty.deck()).isEmpty();

      server.clock().skipTo("2046-03-01T00:00:00Z");
      leapling.edit(leapDay).expect(200);
      eventually(() -> assertThat(fromThirty.deck()).containsExactly(turningThirty.id()));
      assertThat(fromThirty.cards(1).get(0).getInteger("age")).isEqualTo(30);
    }
  }

  @Test
  void theOperatorChoosesTheGenders() {
    try (TestServer server =
        TestServer.with("profile.genders", "woman, man, nonbinary, two-spirit")) {
      new Town(server.api()).person("gender", "two-spirit");
      assertThat(server.api().get("/v1/config").json().getJsonArray("genders"))
          .contains("two-spirit");
    }
  }
}
