package kindling.demo;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.WebSocket;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.http.WebSocketConnectOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.client.WebClient;
import java.net.URI;
import java.util.List;
import java.util.Random;
import kindling.account.Accounts;
import kindling.chat.Message;
import kindling.core.Futures;
import kindling.core.UserId;

/** Plays the generated people as a phone would: with their tokens, over REST and WebSocket. */
final class Actors {
  private static final List<String> GREETINGS =
      List.of(
          "Hi! I was hoping you'd write first. How's your week going?",
          "Hello you 👋 What's the best thing you ate this week?",
          "Hey! Good timing, I'm avoiding my inbox. What are you up to?");
  private static final List<String> REPLIES =
      List.of(
          "Ha, I like that. Tell me more?",
          "That's a much better answer than mine would have been.",
          "I know a little place by the river that would be perfect for this conversation.",
          "Okay, important question: mountains or sea?",
          "You're making me smile on a crowded tram 😄",
          "I'm free on Thursday, if you feel like a walk and a coffee.",
          "Full disclosure: I'm generated for this demo. The chat is real, though.");

  private final Vertx vertx;
  private final Accounts accounts;
  private final WebClient rest;
  private final WebSocketClient sockets;
  private final URI server;
  private final Random random = new Random();

  Actors(Vertx vertx, Accounts accounts, URI server) {
    this.vertx = vertx;
    this.accounts = accounts;
    this.rest = WebClient.create(vertx);
    this.sockets = vertx.createWebSocketClient();
    this.server = server;
  }

  Future<?> likeBack(UserId actor, UserId admirer) {
    return after(700 + random.nextInt(1300))
        .compose(later -> accounts.signIn(actor))
        .compose(
            tokens ->
                rest.putAbs(server + "/v1/swipes/" + admirer)
                    .bearerTokenAuthentication(tokens.accessToken())
                    .sendJsonObject(JsonObject.of("decision", "like")));
  }

  /** Reads, types for a moment, and answers. The clientId makes a repeated push harmless. */
  Future<?> answer(UserId actor, Message message) {
    String matchId = message.matchId().toString();
    String text = Population.pick(message.seq() == 1 ? GREETINGS : REPLIES, random);
    List<JsonObject> frames =
        List.of(
            JsonObject.of("type", "read", "matchId", matchId, "seq", message.seq()),
            JsonObject.of("type", "typing", "matchId", matchId));
    JsonObject reply =
        JsonObject.of(
            "type", "send", "matchId", matchId, "clientId", "re-" + message.seq(), "text", text);
    return after(600)
        .compose(later -> connect(actor))
        .compose(
            socket ->
                Futures.all(frames, frame -> socket.writeTextMessage(frame.encode()))
                    .compose(typing -> after(1200 + random.nextInt(800)))
                    .compose(typed -> socket.writeTextMessage(reply.encode()))
                    .compose(sent -> after(2000))
                    .eventually(socket::close));
  }

  private Future<WebSocket> connect(UserId actor) {
    return accounts
        .signIn(actor)
        .map(tokens -> JsonObject.of("type", "auth", "token", tokens.accessToken()))
        .compose(
            auth ->
                sockets
                    .connect(
                        new WebSocketConnectOptions()
                            .setAbsoluteURI("ws://" + server.getAuthority() + "/v1/ws"))
                    .compose(socket -> socket.writeTextMessage(auth.encode()).map(socket)));
  }

  private Future<Void> after(long millis) {
    return vertx.timer(millis);
  }
}
