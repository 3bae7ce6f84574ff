package kindling.swipe;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;
import kindling.core.Rate;
import kindling.core.RateLimiter;
import kindling.core.Refusal;
import kindling.match.Match;

/** A swipe from start to finish. */
public final class Swiping {
  /** Hears of each swipe once it is stored. It must not make the swipe wait or fail. */
  public interface Listener {
    void swiped(Swipe swipe);
  }

  private final RateLimiter limiter;
  private final Rate rate;
  private final LikeGate likeGate;
  private final Matchmaker matchmaker;
  private final List<Listener> listeners;

  public Swiping(
      RateLimiter limiter,
      Rate rate,
      LikeGate likeGate,
      Matchmaker matchmaker,
      List<Listener> listeners) {
    this.limiter = limiter;
    this.rate = rate;
    this.likeGate = likeGate;
    this.matchmaker = matchmaker;
    this.listeners = listeners;
  }

  /** The target is never looked up, so a blocked or unknown one answers like anybody else. */
  public Future<Optional<Match>> swipe(Swipe swipe) {
    if (swipe.swiper().equals(swipe.target())) {
      return failedFuture(Refusal.invalid("userId", "must not be your own"));
    }
    return limiter
        .require(rate, swipe.swiper(), swipe.at())
        .compose(allowed -> swipe.isLike() ? likeGate.admit(swipe) : succeededFuture(swipe))
        .compose(matchmaker::settle)
        .andThen(
            (match, failure) -> {
              if (failure == null) {
                listeners.forEach(listener -> listener.swiped(swipe));
              }
            });
  }
}
