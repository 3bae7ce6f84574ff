package kindling.demo;

import static kindling.testing.Async.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.util.List;
import kindling.testing.Api;
import kindling.testing.OpenApi;
import kindling.testing.Person;
import kindling.testing.TestServer;
import kindling.testing.TestSocket;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class DemoTest {
  private static final TestServer SERVER = TestServer.demo();

  private final Api api = SERVER.api();

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  @Test
  void openApiDescribesExactlyTheEndpointsThatExist() {
    assertThat(SERVER.endpoints())
        .extracting(endpoint -> endpoint.method() + " " + endpoint.path())
        .containsExactlyInAnyOrderElementsOf(OpenApi.operations());
    assertThat(api.get("/openapi.yaml").text()).startsWith("openapi: 3.1");
  }

  @Test
  void aVisitorIsLikedBackAndAnswered() {
    List<JsonObject> featured = api.get("/v1/demo/people").list("people");
    List<String> silent = featured.stream().map(card -> card.getString("userId")).toList();
    Person visitor =
        new Person(
            api, api.post("/v1/demo/sign-in", JsonObject.of("userId", silent.get(0))).json());
    try (TestSocket socket = visitor.connect()) {
      visitor.deck().stream().limit(5).forEach(id -> visitor.swipe(id, "like").expect(200));
      String matchId = socket.next("match").getJsonObject("match").getString("id");
      visitor.send(matchId, "hello", "Hello!").expect(201);

      socket.next("typing");
      eventually(() -> assertThat(visitor.messages(matchId, "")).hasSize(2));
      assertThat(visitor.api().get("/v1/matches/" + matchId).json().getInteger("theirReadSeq"))
          .isEqualTo(1);
    }
  }

  @Test
  void aNewCoupleAreOnTopOfEachOthersDecks() {
    List<Person> couple =
        api.post("/v1/demo/couple", null).list("people").stream()
            .map(tokens -> new Person(api, tokens))
            .toList();
    assertThat(couple.get(0).deck()).startsWith(couple.get(1).id());
    assertThat(couple.get(1).deck()).startsWith(couple.get(0).id());
  }

  @Test
  void onlyFeaturedPeopleCanBePlayed() {
    String visitor = api.post("/v1/demo/sign-in", null).expect(200).json().getString("userId");
    api.post("/v1/demo/sign-in", JsonObject.of("userId", visitor)).expect(404);
  }
}
