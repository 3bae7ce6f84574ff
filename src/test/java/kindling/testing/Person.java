package kindling.testing;

import io.vertx.core.json.JsonObject;
import java.util.List;

/** Someone who is signed in, and what they can do. */
public final class Person {
  private final JsonObject tokens;
  private final Api api;

  public Person(Api api, JsonObject tokens) {
    this.tokens = tokens;
    this.api = api.as(tokens.getString("accessToken"));
  }

  public String id() {
    return tokens.getString("userId");
  }

  public String accessToken() {
    return tokens.getString("accessToken");
  }

  public String refreshToken() {
    return tokens.getString("refreshToken");
  }

  public Api api() {
    return api;
  }

  /** The same person in a new session: a second device, or the first after time was skipped. */
  public Person signInAgain() {
    Answer session =
        api.as(TestServer.ADMIN_KEY).post("/v1/admin/users/" + id() + "/sessions", null);
    return new Person(api.hop(1), session.expect(201).json());
  }

  /** The same session, on another server. */
  public Person on(Api other) {
    return new Person(other, tokens);
  }

  public Answer edit(JsonObject changes) {
    return api.patch("/v1/me", changes);
  }

  public Answer upload(byte[] image) {
    return api.post("/v1/me/photos", image);
  }

  public Answer swipe(String target, String decision) {
    return api.put("/v1/swipes/" + target, JsonObject.of("decision", decision));
  }

  /** Gives the match, or null. */
  public JsonObject like(Person other) {
    return swipe(other.id(), "like").expect(200).json().getJsonObject("match");
  }

  public void pass(Person other) {
    swipe(other.id(), "pass").expect(200);
  }

  public String matchWith(Person other) {
    like(other);
    return other.like(this).getString("id");
  }

  public void block(Person other) {
    api.put("/v1/blocks/" + other.id(), null).expect(204);
  }

  public List<JsonObject> cards(int limit) {
    return api.get("/v1/deck?limit=" + limit).expect(200).list("cards");
  }

  /** The ids on the first hundred cards. */
  public List<String> deck() {
    return cards(100).stream().map(card -> card.getString("userId")).toList();
  }

  public List<JsonObject> matches() {
    return api.getAll("/v1/matches?limit=100", "matches");
  }

  public Answer send(String matchId, String clientId, String text) {
    return api.post(
        "/v1/matches/" + matchId + "/messages", JsonObject.of("clientId", clientId, "text", text));
  }

  public List<JsonObject> messages(String matchId, String query) {
    return api.get("/v1/matches/" + matchId + "/messages?" + query).expect(200).list("messages");
  }

  /** A socket that is ready for events. */
  public TestSocket connect() {
    TestSocket socket = api.socket();
    socket.send(JsonObject.of("type", "auth", "token", accessToken()));
    socket.next("ready");
    return socket;
  }
}
