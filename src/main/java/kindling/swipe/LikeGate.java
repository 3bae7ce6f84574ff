package kindling.swipe;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import kindling.core.Code;
import kindling.core.Refusal;
import kindling.profile.Profile;
import kindling.profile.Profiles;

/** What a like must pass before it is written. A pass needs none of it. */
public final class LikeGate {
  private final Profiles profiles;
  private final SwipeStore swipes;
  private final LikeCap cap;
  private final LikeLog log;
  private final int likesPerDay;

  public LikeGate(Profiles profiles, SwipeStore swipes, LikeCap cap, LikeLog log, int likesPerDay) {
    this.profiles = profiles;
    this.swipes = swipes;
    this.cap = cap;
    this.log = log;
    this.likesPerDay = likesPerDay;
  }

  /** Returns the like to write: the earlier one for a replay, which spends nothing. */
  Future<Swipe> admit(Swipe like) {
    return profiles
        .find(like.swiper())
        .map(Profile::requireListing)
        .compose(complete -> swipes.find(like.swiper(), like.target(), like.at()))
        .compose(earlier -> earlier.isPresent() ? replay(earlier.get()) : spend(like))
        .compose(admitted -> log.append(admitted).map(admitted));
  }

  private static Future<Swipe> replay(Swipe earlier) {
    return earlier.isLike() ? succeededFuture(earlier) : failedFuture(Matchmaker.alreadyDecided());
  }

  private Future<Swipe> spend(Swipe like) {
    return cap.spend(like, likesPerDay)
        .compose(
            wait ->
                wait.isZero()
                    ? succeededFuture(like)
                    : failedFuture(
                        new Refusal(
                            Code.LIKE_CAP, "at most " + likesPerDay + " likes in 24 hours", wait)));
  }
}
