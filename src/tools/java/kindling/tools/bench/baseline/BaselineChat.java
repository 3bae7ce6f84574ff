package kindling.tools.bench.baseline;

import io.vertx.core.http.ServerWebSocket;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** One statement per message: it checks the pair, takes the next number and stores the text. */
final class BaselineChat {
  private static final String APPEND =
      """
      WITH numbered AS (
        UPDATE pairs SET last_seq = last_seq + 1, low_sent = low_sent + (low = $2)::int
        WHERE id = $1 AND closed_at IS NULL AND $2 IN (low, high)
        RETURNING last_seq, low_sent, low, high
      ), stored AS (
        INSERT INTO messages SELECT $1, last_seq, low_sent, now(), $2, $3, $4 FROM numbered
      )
      SELECT last_seq, low, high FROM numbered
      """;

  private final Pool pool;
  private final Function<String, UUID> authenticate;
  private final Map<UUID, ServerWebSocket> sockets = new HashMap<>();

  BaselineChat(Pool pool, Function<String, UUID> authenticate) {
    this.pool = pool;
    this.authenticate = authenticate;
  }

  void accept(ServerWebSocket socket) {
    socket.textMessageHandler(
        first -> {
          UUID user = authenticate.apply(new JsonObject(first).getString("token"));
          sockets.put(user, socket);
          socket.textMessageHandler(frame -> send(user, new JsonObject(frame)));
          socket.writeTextMessage("{\"type\":\"ready\"}");
        });
  }

  void push(UUID user, String frame) {
    ServerWebSocket socket = sockets.get(user);
    if (socket != null) {
      socket.writeTextMessage(frame);
    }
  }

  private void send(UUID sender, JsonObject frame) {
    String matchId = frame.getString("matchId");
    String clientId = frame.getString("clientId");
    String text = frame.getString("text");
    pool.preparedQuery(APPEND)
        .execute(Tuple.of(UUID.fromString(matchId), sender, clientId, text))
        .onSuccess(
            rows -> {
              Row pair = rows.iterator().next();
              long seq = pair.getLong("last_seq");
              JsonObject message =
                  JsonObject.of(
                      "matchId",
                      matchId,
                      "seq",
                      seq,
                      "senderId",
                      sender.toString(),
                      "clientId",
                      clientId,
                      "text",
                      text,
                      "sentAt",
                      Instant.now());
              String event = JsonObject.of("type", "message", "message", message).encode();
              push(pair.getUUID("low"), event);
              push(pair.getUUID("high"), event);
              push(
                  sender,
                  JsonObject.of("type", "ack", "clientId", clientId, "matchId", matchId, "seq", seq)
                      .encode());
            })
        .onFailure(
            failure ->
                push(
                    sender, JsonObject.of("type", "error", "detail", failure.toString()).encode()));
  }
}
