package kindling.chat;

import static io.vertx.core.Future.succeededFuture;

import com.fasterxml.jackson.annotation.JsonTypeName;
import io.vertx.core.Future;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import kindling.api.Input;
import kindling.core.Code;
import kindling.core.Rate;
import kindling.core.RateLimiter;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.match.MatchId;
import kindling.match.Matches;
import kindling.notify.Event;
import kindling.notify.Notifier;

/** Sending, reading and typing. Whether a pair may talk is asked of the store every time. */
public final class Chat {
  /** A stored message, for all devices of both people. */
  @JsonTypeName("message")
  public record Sent(Message message) implements Event {}

  /** A receipt: it clears the reader's other devices' badges too. */
  @JsonTypeName("read")
  public record Read(MatchId matchId, UserId userId, long seq) implements Event {
    public static Read of(UserId reader, Input matchId, Input fields) {
      long seq = fields.get("seq").integer(0, Long.MAX_VALUE);
      return new Read(MatchId.read(matchId), reader, seq);
    }
  }

  /** For the other person only. */
  @JsonTypeName("typing")
  public record Typing(MatchId matchId) implements Event {}

  private final MessageStore messages;
  private final Matches matches;
  private final Notifier notifier;
  private final RateLimiter limiter;
  private final Rate rate;
  private final Clock clock;

  public Chat(
      MessageStore messages,
      Matches matches,
      Notifier notifier,
      RateLimiter limiter,
      Rate rate,
      Clock clock) {
    this.messages = messages;
    this.matches = matches;
    this.notifier = notifier;
    this.limiter = limiter;
    this.rate = rate;
    this.clock = clock;
  }

  Future<Appended> send(Draft draft) {
    Instant now = clock.instant();
    return limiter
        .require(rate, draft.senderId(), now)
        .compose(allowed -> messages.append(draft, now))
        .map(stored -> stored.orElseThrow(Matches::noSuchMatch))
        .map(appended -> announce(draft, appended));
  }

  /** Numbers have no gaps, so a page is a range of them. */
  Future<List<Message>> history(HistoryQuery query) {
    return matches
        .requireActive(query.user(), query.matchId())
        .compose(
            pair -> {
              long last = query.lastSeqUpTo(pair.lastSeq());
              long first = query.firstSeqUpTo(last);
              return first > last
                  ? succeededFuture(List.of())
                  : messages.range(pair.id(), first, last);
            });
  }

  Future<Void> markRead(Read receipt) {
    UserId reader = receipt.userId();
    return matches
        .requireActive(reader, receipt.matchId())
        .compose(
            pair -> {
              long seq = Math.min(receipt.seq(), pair.lastSeq());
              return seq <= pair.readingOf(reader).seq()
                  ? succeededFuture()
                  : advanceMark(new Read(pair.id(), reader, seq), pair.couple().otherThan(reader));
            });
  }

  Future<Void> typing(UserId user, MatchId matchId) {
    return matches
        .requireActive(user, matchId)
        .onSuccess(pair -> notifier.push(pair.couple().otherThan(user), new Typing(matchId)))
        .mapEmpty();
  }

  // A repeat is pushed again, as the first attempt may have died after storing.
  private Appended announce(Draft draft, Appended appended) {
    if (!appended.message().text().equals(draft.text())) {
      throw new Refusal(Code.CLIENT_ID_REUSED, "clientId was already used for another text");
    }
    tellBoth(draft.senderId(), appended.recipient(), new Sent(appended.message()));
    return appended;
  }

  private Future<Void> advanceMark(Read receipt, UserId other) {
    return messages
        .markRead(receipt.matchId(), receipt.userId(), receipt.seq())
        .onSuccess(
            moved -> {
              if (moved) {
                tellBoth(receipt.userId(), other, receipt);
              }
            })
        .mapEmpty();
  }

  private void tellBoth(UserId actor, UserId other, Event event) {
    notifier.push(other, event);
    notifier.push(actor, event);
  }
}
