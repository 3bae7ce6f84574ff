package kindling.store.redis;

import static kindling.testing.Async.eventually;
import static kindling.testing.Async.now;
import static kindling.testing.Async.race;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import kindling.core.UserId;
import kindling.testing.TestServices;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Two pods on one Redis. */
class RedisNotifierTest {
  private static final Pod.Note HELLO = new Pod.Note("ñ 李 👩‍👩‍👧");

  private final RedisServer server = Pod.server(TestServices.redis(), Duration.ofSeconds(20));
  private final Pod one = new Pod(server);
  private final Pod other = new Pod(server);
  private final UserId user = UserId.random();

  @AfterEach
  void stop() {
    one.close();
    other.close();
  }

  private long podsListening() {
    return one.send(Command.SPUBLISH, one.link.key("hints", user), "{}").toLong();
  }

  @Test
  void hintsReachEveryDeviceOfOnePersonInOrder() {
    List<Pod.Socket> devices = List.of(one.open(user), other.open(user), other.open(user));
    Pod.Socket stranger = other.open(UserId.random());
    List<Pod.Note> notes = IntStream.range(0, 200).mapToObj(n -> new Pod.Note("é" + n)).toList();
    notes.forEach(note -> one.notifier.push(user, note));
    one.notifier.recheckSessions(user);

    List<String> frames = notes.stream().map(Pod.Note::frame).toList();
    for (Pod.Socket device : devices) {
      eventually(() -> assertThat(device.frames).containsExactlyElementsOf(frames));
      eventually(() -> assertThat(device.rechecks).hasValue(1));
      assertThat(device.resyncs).hasValue(0);
    }
    assertThat(stranger.frames).isEmpty();
    assertThat(stranger.rechecks).hasValue(0);
  }

  @Test
  void aPodListensOnlyWhileItHoldsASocket() {
    assertThat(podsListening()).isZero();
    other.open(user);
    other.open(user);
    other.notifier.leave(user);
    other.open(UserId.random());
    assertThat(podsListening()).isOne();
    other.notifier.leave(user);
    eventually(() -> assertThat(podsListening()).isZero());
  }

  @Test
  void aPhoneThatKeepsReconnectingIsStillReached() {
    for (int i = 0; i < 300; i++) {
      other.notifier.arrive(user);
      other.notifier.leave(user);
    }
    Pod.Socket socket = other.open(user);
    one.notifier.push(user, HELLO);
    eventually(() -> assertThat(socket.frames).containsExactly(HELLO.frame()));
    assertThat(socket.resyncs).hasValue(0);
  }

  @Test
  void steadyTrafficIsNotTakenForAnOutage() {
    Pod.Socket socket = other.open(user);
    Instant end = now().plusSeconds(2);
    int sent = 0;
    while (now().isBefore(end)) {
      race(
          100,
          n -> one.link.send(Request.cmd(Command.SPUBLISH, one.link.key("hints", user), "{}")));
      sent += 100;
    }
    int expected = sent;
    eventually(() -> assertThat(socket.frames).hasSize(expected));
    assertThat(socket.resyncs).hasValue(0);
  }

  @Test
  void aFailedPublishMakesAnotherPodsSocketsCatchUp() {
    Pod.Socket socket = other.open(user);
    one.link.reconnect("a test");
    one.notifier.push(user, HELLO);
    eventually(() -> assertThat(socket.resyncs).hasPositiveValue());
  }
}
