package kindling.swipe;

import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static kindling.testing.Async.race;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import kindling.core.UserId;
import org.junit.jupiter.api.Test;

/** What every {@link LikeCap} must do. */
public interface LikeCapContract {
  LikeCap likeCap();

  private Future<Duration> spend(UserId swiper, UserId target, Instant at) {
    return likeCap().spend(new Swipe(swiper, target, Decision.LIKE, at), 3);
  }

  @Test
  default void concurrentLikesSpendExactlyTheCap() {
    UserId swiper = UserId.random();
    assertThat(race(30, n -> spend(swiper, UserId.random(), now())))
        .filteredOn(Duration::isZero)
        .hasSize(3);
  }

  @Test
  default void oneTargetSpendsOneHoweverOftenItIsLiked() {
    UserId swiper = UserId.random();
    UserId target = UserId.random();
    assertThat(race(10, n -> spend(swiper, target, now()))).allMatch(Duration::isZero);
    assertThat(race(5, n -> spend(swiper, UserId.random(), now())))
        .filteredOn(Duration::isZero)
        .hasSize(2);
    assertThat(get(spend(swiper, target, now()))).isZero();
  }

  @Test
  default void likesLeaveTheWindowOneByOne() {
    UserId swiper = UserId.random();
    Instant start = now();
    for (int hour = 0; hour < 3; hour++) {
      get(spend(swiper, UserId.random(), start.plus(Duration.ofHours(hour))));
    }
    assertThat(get(spend(swiper, UserId.random(), start.plus(Duration.ofHours(20))))).hasHours(4);
    assertThat(get(spend(swiper, UserId.random(), start.plus(LikeCap.WINDOW)))).isZero();
    assertThat(get(spend(swiper, UserId.random(), start.plus(LikeCap.WINDOW)))).hasHours(1);
  }
}
