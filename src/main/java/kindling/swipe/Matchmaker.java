package kindling.swipe;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import java.time.Clock;
import java.util.Optional;
import kindling.core.Code;
import kindling.core.Refusal;
import kindling.match.Match;
import kindling.match.Matches;

/**
 * Write, wait for the acknowledgement, and only then check for the other like. If both checks could
 * miss, each read began before the other's write was acknowledged and after its own was: a cycle.
 * So at least one of two simultaneous likes sees the other.
 */
public final class Matchmaker {
  private final SwipeStore swipes;
  private final Matches matches;
  private final Clock clock;

  public Matchmaker(SwipeStore swipes, Matches matches, Clock clock) {
    this.swipes = swipes;
    this.matches = matches;
    this.clock = clock;
  }

  /** Records a swipe, or replays it. Any number of runs, in any order, leave the same state. */
  Future<Optional<Match>> settle(Swipe swipe) {
    return swipes
        .record(swipe)
        .compose(
            standing -> {
              if (standing.decision() != swipe.decision()) {
                return failedFuture(alreadyDecided());
              }
              return swipe.isLike() ? check(swipe) : succeededFuture(Optional.empty());
            });
  }

  /** Reruns a logged like, in case its first run was cut short. */
  public Future<Void> reconcile(Swipe like) {
    return swipes
        .record(like)
        .compose(
            standing ->
                standing.isLike() && standing.lapsesAt().isAfter(clock.instant())
                    ? check(like).mapEmpty()
                    : succeededFuture());
  }

  static Refusal alreadyDecided() {
    return new Refusal(Code.ALREADY_DECIDED, "decision contradicts your earlier swipe");
  }

  private Future<Optional<Match>> check(Swipe like) {
    return swipes
        .find(/* swiper= */ like.target(), /* target= */ like.swiper(), clock.instant())
        .compose(
            reverse ->
                reverse.filter(Swipe::isLike).isPresent()
                    ? matches.make(like.swiper(), like.target())
                    : succeededFuture(Optional.empty()));
  }
}
