package kindling.chat;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;

import io.vertx.core.Future;
import java.util.List;
import kindling.api.Endpoint;
import kindling.api.Reply;
import kindling.api.Request;
import kindling.core.Bus;
import kindling.match.MatchId;

/** Chat over REST. */
public final class ChatRoutes {
  private final Bus bus;

  public ChatRoutes(Bus bus) {
    this.bus = bus;
  }

  public List<Endpoint> endpoints() {
    return List.of(
        Endpoint.user(POST, "/v1/matches/{matchId}/messages", this::send),
        Endpoint.user(GET, "/v1/matches/{matchId}/messages", this::history),
        Endpoint.user(PUT, "/v1/matches/{matchId}/read", this::markRead));
  }

  private Future<Reply> send(Request request) {
    Draft draft =
        Draft.read(request.user(), request.path("matchId"), request.json("clientId", "text"));
    return bus.ask(ChatVerticle.SEND, draft)
        .map(appended -> Reply.json(appended.repeat() ? 200 : 201, appended.message()));
  }

  private Future<Reply> history(Request request) {
    HistoryQuery query =
        new HistoryQuery(
            request.user(),
            MatchId.read(request.path("matchId")),
            request.queryNumber("after", 0, Long.MAX_VALUE),
            request.queryNumber("before", 1, Long.MAX_VALUE),
            request.limit(50));
    return bus.ask(ChatVerticle.HISTORY, query).map(messages -> Reply.ok(new History(messages)));
  }

  private Future<Reply> markRead(Request request) {
    Chat.Read receipt = Chat.Read.of(request.user(), request.path("matchId"), request.json("seq"));
    return bus.ask(ChatVerticle.READ, receipt).map(Reply.noContent());
  }

  record History(List<Message> messages) {}
}
