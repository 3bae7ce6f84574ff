package kindling.store.redis;

import static io.vertx.core.Future.succeededFuture;
import static kindling.testing.Async.eventually;
import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static kindling.testing.Async.race;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import kindling.core.Code;
import kindling.core.Rate;
import kindling.core.RateLimiter;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.deck.DeckStore;
import kindling.store.local.LocalRateLimiter;
import kindling.tools.services.Launcher;
import kindling.tools.services.Redis;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A Redis of its own, to freeze, kill and wipe. */
class RedisOutageTest {
  private final UserId user = UserId.random();
  private Redis redis;
  private Pod pod;
  private DeckStore decks;

  @BeforeEach
  void start() throws IOException {
    redis = Redis.in(Launcher.temporary());
    redis.start();
    pod = new Pod(Pod.server(redis.url(), Duration.ofSeconds(2)));
    decks = new RedisDeckStore(pod.link);
  }

  @AfterEach
  void stop() throws IOException {
    pod.close();
    redis.process().kill();
  }

  private static Code refusalOf(Future<?> call) {
    return ((Refusal) get(call.transform(outcome -> succeededFuture(outcome.cause())))).code();
  }

  private void assertSocketRecovers(Pod.Socket socket) {
    eventually(() -> assertThat(socket.resyncs).hasPositiveValue());
    eventually(() -> assertThat(pod.link.isReachable()).isTrue());
    eventually(
        () -> {
          pod.notifier.push(user, new Pod.Note("back"));
          assertThat(socket.frames).isNotEmpty();
        });
  }

  @Test
  void whileItIsGoneLimitsHoldAndAfterAWipeEverythingResumes() throws IOException {
    Pod.Socket socket = pod.open(user);
    get(decks.enqueue(user, List.of(UserId.random())));
    redis.process().wipe();
    eventually(() -> assertThat(pod.link.isReachable()).isFalse());

    assertThat(decks.queue(user).failed()).as("refused at once").isTrue();
    assertThat(refusalOf(decks.queue(user))).isEqualTo(Code.UNAVAILABLE);
    assertThat(refusalOf(pod.notifier.arrive(user))).isEqualTo(Code.UNAVAILABLE);
    pod.notifier.leave(user);
    RateLimiter limiter = new RedisRateLimiter(pod.link, new LocalRateLimiter());
    assertThat(race(50, n -> limiter.take(new Rate("sends", Duration.ofHours(1), 7), user, now())))
        .filteredOn(Duration::isZero)
        .hasSize(7);

    redis.start();
    assertSocketRecovers(socket);
    assertThat(get(decks.queue(user))).isEmpty();
    get(decks.enqueue(user, List.of(user)));
    assertThat(get(decks.queue(user))).containsExactly(user);
  }

  @Test
  void whileItIsFrozenCallsAreBoundedInTimeAndNumber() throws IOException {
    Pod.Socket socket = pod.open(user);
    redis.process().freeze();
    List<Future<Response>> calls =
        Stream.generate(() -> pod.link.send(Request.cmd(Command.GET, "key")))
            .limit(RedisLink.MAX_IN_FLIGHT + 100)
            .toList();
    get(Future.join(calls).otherwiseEmpty());
    assertThat(calls.stream().map(call -> ((Refusal) call.cause()).code()).distinct())
        .containsExactlyInAnyOrder(Code.UNAVAILABLE, Code.OVERLOADED);
    assertThat(pod.link.isReachable()).isFalse();

    pod.notifier.push(user, new Pod.Note("lost"));
    redis.process().thaw();
    assertSocketRecovers(socket);
  }

  @Test
  void whenItIsFullOnlyWritesAreRefused() {
    get(decks.enqueue(user, List.of(user)));
    pod.send(Command.SCRIPT, "FLUSH");
    pod.send(Command.CONFIG, "SET", "maxmemory", "1");
    assertThat(refusalOf(decks.enqueue(UserId.random(), List.of(user))))
        .isEqualTo(Code.UNAVAILABLE);
    assertThat(get(decks.queue(user))).containsExactly(user);
  }
}
