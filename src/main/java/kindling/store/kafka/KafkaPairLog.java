package kindling.store.kafka;

import static io.vertx.core.Future.succeededFuture;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import kindling.core.UserId;
import kindling.match.Couple;
import kindling.match.MatchId;
import kindling.match.Pair;
import kindling.store.cassandra.Closure;
import kindling.store.cassandra.PairLog;

/** The log of blocks and unmatches, and the match events that other systems may read. */
public final class KafkaPairLog implements PairLog {
  /** A published format: see docs/kafka.md before changing it. */
  private record MatchEvent(String type, MatchId matchId, List<UserId> users, Instant at) {}

  private final Topics topics;

  public KafkaPairLog(Topics topics) {
    this.topics = topics;
  }

  @Override
  public Future<Void> closing(Closure closure) {
    return topics.send(Topic.CLOSURES, Fields.keyOf(closure.couple()), closure);
  }

  @Override
  public Future<Void> matched(Pair pair) {
    return publish("matched", pair.couple(), pair.matchedAt());
  }

  /**
   * Starts handing over logged closures, each at least once and until the completer succeeds.
   *
   * @param completer says whether the closure is the one that ended a match
   * @param onEnded hears of each such match, which the closure's own pod may have died without
   *     announcing
   */
  public AutoCloseable completeWith(
      Duration delay, Function<Closure, Future<Boolean>> completer, Consumer<Couple> onEnded) {
    Function<Closure, Future<Void>> handler =
        closure ->
            completer
                .apply(closure)
                .compose(
                    ended -> {
                      if (!ended) {
                        return succeededFuture();
                      }
                      onEnded.accept(closure.couple());
                      return publish("ended", closure.couple(), closure.at());
                    });
    return topics.subscribe(
        Topic.CLOSURES, Reader.ofEach("closures", delay, KafkaPairLog::read, handler));
  }

  private Future<Void> publish(String type, Couple couple, Instant at) {
    MatchId id = couple.id();
    return topics.send(
        Topic.MATCHES,
        id.toString(),
        new MatchEvent(type, id, List.of(couple.low(), couple.high()), at));
  }

  private static Closure read(JsonNode closure) {
    JsonNode couple = closure.required("couple");
    JsonNode blocker = closure.required("blocker");
    return new Closure(
        Fields.id(closure, "id"),
        Couple.of(Fields.user(couple, "low"), Fields.user(couple, "high")),
        Fields.time(closure, "at"),
        blocker.isNull()
            ? null
            : new Closure.Blocker(
                Fields.user(blocker, "user"),
                Long.parseLong(blocker.required("version").asText())));
  }
}
