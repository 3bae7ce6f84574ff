package kindling.chat;

import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.util.List;
import kindling.core.Address;
import kindling.core.Bus;
import kindling.core.UserId;
import kindling.match.MatchId;

/** Serves chat, to REST and to sockets alike. */
public final class ChatVerticle extends VerticleBase {
  public static final Address<Draft, Appended> SEND = new Address<>("chat.send");
  public static final Address<Chat.Read, Void> READ = new Address<>("chat.read");
  public static final Address<Typist, Void> TYPING = new Address<>("chat.typing");
  static final Address<HistoryQuery, List<Message>> HISTORY = new Address<>("chat.history");

  /** Someone who is typing, and where. */
  public record Typist(UserId user, MatchId matchId) {}

  private final Bus bus;
  private final Chat chat;

  public ChatVerticle(Bus bus, Chat chat) {
    this.bus = bus;
    this.chat = chat;
  }

  @Override
  public Future<?> start() {
    return Future.all(
        bus.serve(SEND, chat::send),
        bus.serve(READ, chat::markRead),
        bus.serve(TYPING, typist -> chat.typing(typist.user(), typist.matchId())),
        bus.serve(HISTORY, chat::history));
  }
}
