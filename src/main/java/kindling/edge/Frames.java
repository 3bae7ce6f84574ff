package kindling.edge;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;
import static io.vertx.core.Future.succeededFuture;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeName;
import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;
import kindling.api.Input;
import kindling.api.Problem;
import kindling.chat.Appended;
import kindling.chat.Chat;
import kindling.chat.ChatVerticle;
import kindling.chat.Draft;
import kindling.core.Bus;
import kindling.core.Code;
import kindling.core.Json;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.match.MatchId;
import kindling.notify.Event;
import org.jspecify.annotations.Nullable;

/** What the frames of a signed-in client mean, and the answers that they get. */
final class Frames {
  static final String READY = "{\"type\":\"ready\"}";
  static final String RESYNC = "{\"type\":\"resync\"}";
  private static final String PONG = "{\"type\":\"pong\"}";
  private static final List<String> TYPES = List.of("auth", "send", "read", "typing", "ping");

  @JsonTypeName("ack")
  record Ack(String clientId, MatchId matchId, long seq) implements Event {}

  @JsonTypeName("error")
  record Refused(
      @Nullable String clientId,
      Code code,
      String detail,
      @JsonInclude(NON_NULL) @Nullable Long retryAfter)
      implements Event {}

  private Frames() {}

  static String typeOf(Input frame) {
    return frame.get("type").oneOf(TYPES);
  }

  /** Acts on any frame but {@code auth}, and gives its answer if it has one. */
  static Future<Optional<String>> handle(Bus bus, UserId user, Input frame) {
    return switch (typeOf(frame)) {
      case "send" -> send(bus, user, frame.only("type", "matchId", "clientId", "text"));
      case "read" -> read(bus, user, frame.only("type", "matchId", "seq"));
      case "typing" -> typing(bus, user, frame.only("type", "matchId"));
      default -> succeededFuture(Optional.of(PONG));
    };
  }

  static String error(@Nullable Input frame, Throwable failure) {
    Problem problem = Problem.of(failure);
    return Json.text(
        new Refused(clientIdOf(frame), problem.code(), problem.detail(), problem.retryAfter()));
  }

  private static Future<Optional<String>> send(Bus bus, UserId user, Input frame) {
    return bus.ask(ChatVerticle.SEND, Draft.read(user, frame.get("matchId"), frame))
        .map(Appended::message)
        .map(sent -> Optional.of(Json.text(new Ack(sent.clientId(), sent.matchId(), sent.seq()))));
  }

  private static Future<Optional<String>> read(Bus bus, UserId user, Input frame) {
    return bus.ask(ChatVerticle.READ, Chat.Read.of(user, frame.get("matchId"), frame))
        .map(Optional.empty());
  }

  private static Future<Optional<String>> typing(Bus bus, UserId user, Input frame) {
    return bus.ask(
            ChatVerticle.TYPING, new ChatVerticle.Typist(user, MatchId.read(frame.get("matchId"))))
        .map(Optional.empty());
  }

  private static @Nullable String clientIdOf(@Nullable Input frame) {
    try {
      return frame == null ? null : Draft.readClientId(frame.get("clientId"));
    } catch (Refusal missingOrInvalid) {
      return null;
    }
  }
}
