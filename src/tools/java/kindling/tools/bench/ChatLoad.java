package kindling.tools.bench;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.WebSocket;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import kindling.core.Futures;

/** Messages over WebSocket. One counts when it is acknowledged and has reached the other person. */
final class ChatLoad implements Workload {
  private static final int CONVERSATIONS = 512;

  private final Crowd crowd;
  private final WebSocketClient sockets;
  private long messages;

  ChatLoad(Crowd crowd) {
    this.crowd = crowd;
    this.sockets =
        crowd
            .vertx()
            .createWebSocketClient(
                new WebSocketClientOptions().setMaxConnections(2 * CONVERSATIONS));
  }

  @Override
  public Future<List<Supplier<Future<?>>>> clients() {
    List<Supplier<Future<?>>> clients = new ArrayList<>();
    return crowd
        .lines(32)
        .compose(
            lines ->
                Crowd.forEach(
                    lines,
                    CONVERSATIONS,
                    (line, n) -> converse(line, 2 * n, 2 * n + 1).map(clients::add)))
        .map(clients);
  }

  @Override
  public Map<String, Long> acknowledged() {
    return Map.of("SELECT count(*) FROM messages", messages);
  }

  private Future<Supplier<Future<?>>> converse(HttpLine line, int one, int other) {
    return crowd
        .swipe(line, one, other, true)
        .compose(liked -> crowd.swipe(line, other, one, true))
        .map(body -> new JsonObject(body).getJsonObject("match").getString("id"))
        .compose(
            matchId ->
                Futures.all(List.of(one, other), this::connect)
                    .map(phones -> takeTurns(matchId, phones)));
  }

  private Supplier<Future<?>> takeTurns(String matchId, List<Phone> phones) {
    AtomicInteger turns = new AtomicInteger();
    return () -> {
      int turn = turns.incrementAndGet();
      Phone sender = phones.get(turn % 2);
      Future<?> done =
          Future.all(sender.expect("ack", turn), phones.get(1 - turn % 2).expect("message", turn));
      sender.socket.writeTextMessage(
          "{\"type\":\"send\",\"matchId\":\""
              + matchId
              + "\",\"clientId\":\"m"
              + turn
              + "\",\"text\":\"That sounds lovely. Would Thursday evening work for you?\"}");
      return done.onSuccess(both -> messages++);
    };
  }

  private Future<Phone> connect(int person) {
    return crowd
        .socket(sockets)
        .map(Phone::new)
        .compose(
            phone -> {
              Future<Void> ready = phone.expect("ready", 0);
              phone.socket.writeTextMessage(
                  JsonObject.of("type", "auth", "token", crowd.tokenOf(person)).encode());
              return ready.map(phone);
            });
  }

  private static final class Phone {
    private final WebSocket socket;
    private Promise<Void> awaited = Promise.promise();
    private String type = "";
    private String clientId = "";

    Phone(WebSocket socket) {
      this.socket = socket;
      socket.closeHandler(closed -> awaited.tryFail("the server closed a socket"));
      socket.textMessageHandler(
          frame -> {
            if (frame.startsWith("{\"type\":\"error\"")) {
              awaited.tryFail(frame);
            } else if (frame.startsWith(type) && frame.contains(clientId)) {
              awaited.tryComplete();
            }
          });
    }

    Future<Void> expect(String frameType, int turn) {
      type = "{\"type\":\"" + frameType + "\"";
      clientId = turn == 0 ? "" : "\"m" + turn + "\"";
      awaited = Promise.promise();
      return awaited.future();
    }
  }
}
