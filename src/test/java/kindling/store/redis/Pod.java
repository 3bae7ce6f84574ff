package kindling.store.redis;

import static kindling.testing.Async.get;

import com.fasterxml.jackson.annotation.JsonTypeName;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.net.URI;
import java.time.Duration;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import kindling.core.Bus;
import kindling.core.UserId;
import kindling.notify.Event;
import kindling.notify.NotifyVerticle;
import kindling.notify.Switchboard;

/** As much of a pod as talks to Redis, with stand-ins for its clients' sockets. */
final class Pod implements AutoCloseable {
  @JsonTypeName("note")
  record Note(String text) implements Event {
    String frame() {
      return "{\"type\":\"note\",\"text\":\"" + text + "\"}";
    }
  }

  static final class Socket implements Switchboard.Line {
    final Queue<String> frames = new ConcurrentLinkedQueue<>();
    final AtomicInteger rechecks = new AtomicInteger();
    final AtomicInteger resyncs = new AtomicInteger();

    @Override
    public void deliver(String frame) {
      frames.add(frame);
    }

    @Override
    public void recheckSession() {
      rechecks.incrementAndGet();
    }

    @Override
    public void resync() {
      resyncs.incrementAndGet();
    }

    @Override
    public void displace() {
      throw new AssertionError("too many sockets");
    }

    @Override
    public void dismiss() {
      throw new AssertionError("nothing drains here");
    }
  }

  final RedisLink link;
  final RedisNotifier notifier;
  private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(2));
  private final Switchboard switchboard = new Switchboard(10);

  Pod(RedisServer server) {
    Bus bus = new Bus(vertx, 1_000_000);
    link = new RedisLink(vertx, server);
    notifier = new RedisNotifier(vertx, server, link, bus, switchboard);
    get(vertx.deployVerticle(new NotifyVerticle(bus, switchboard)));
    get(link.start().compose(up -> notifier.start()));
  }

  /** With a key prefix of its own. */
  static RedisServer server(URI url, Duration timeout) {
    return new RedisServer(
        new RedisOptions().setConnectionString(url.toString()),
        "test-" + UUID.randomUUID(),
        timeout);
  }

  Socket open(UserId user) {
    Socket socket = new Socket();
    switchboard.connect(user, socket);
    get(notifier.arrive(user));
    return socket;
  }

  Response send(Command command, Object... arguments) {
    return get(link.send(Request.cmd(command, arguments)));
  }

  @Override
  public void close() {
    get(notifier.stop());
    link.close();
    get(vertx.close());
  }
}
