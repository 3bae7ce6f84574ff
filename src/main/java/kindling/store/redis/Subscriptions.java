package kindling.store.redis;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import com.google.common.collect.Lists;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import io.vertx.redis.client.ResponseType;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import kindling.core.Futures;

/**
 * The sharded channels that this process listens to, kept across reconnections. Its state stays on
 * the link's event loop.
 */
final class Subscriptions implements RedisLink.Subscriber {
  private static final int RESTORED_AT_ONCE = 1000;

  private static final class Channel {
    final Consumer<String> listener;
    Future<Void> subscribed;
    int holders;

    Channel(Consumer<String> listener, Future<Void> subscribed) {
      this.listener = listener;
      this.subscribed = subscribed;
    }
  }

  /** A request that Redis has yet to confirm. It confirms each channel's in order. */
  private record Pending(String kind, Promise<Void> confirmed) {}

  private final RedisLink link;
  private final Runnable onRestored;
  private final Map<String, Channel> channels = new HashMap<>();
  private final Map<String, Queue<Pending>> pending = new HashMap<>();
  private int connections;
  private int echoesDue;
  private Promise<Void> allEchoed = Promise.promise();

  /** {@code onRestored} runs once all channels are back after a gap in which messages were lost. */
  Subscriptions(RedisLink link, Runnable onRestored) {
    this.link = link;
    this.onRestored = onRestored;
    link.dedicateTo(this);
  }

  /** Succeeds once Redis has confirmed. A channel keeps the listener of its first holder. */
  Future<Void> hold(String name, Consumer<String> listener) {
    Promise<Void> held = Futures.promiseHere();
    link.context()
        .runOnContext(
            here -> {
              Channel channel =
                  channels.computeIfAbsent(name, key -> new Channel(listener, subscribe(name)));
              channel.holders++;
              if (channel.subscribed.failed() || !link.isReachable()) {
                channel.subscribed = subscribe(name);
              }
              channel.subscribed.onComplete(held);
            });
    return held.future();
  }

  /** Once for each {@link #hold}, whether or not that succeeded. */
  void release(String name) {
    link.context()
        .runOnContext(
            here -> {
              Channel channel = channels.get(name);
              if (channel != null && --channel.holders == 0) {
                channels.remove(name);
                request(Command.SUNSUBSCRIBE, "sunsubscribe", name);
              }
            });
  }

  /** Every node confirms leaving a channel, even one that was never joined. */
  @Override
  public Future<Void> probe() {
    echoesDue = 0;
    allEchoed = Futures.promiseHere();
    link.broadcast(Request.cmd(Command.UNSUBSCRIBE).arg("probe"))
        .onComplete(this::countEchoes, allEchoed::tryFail);
    return allEchoed.future();
  }

  private void countEchoes(int more) {
    echoesDue += more;
    if (echoesDue == 0) {
      allEchoed.tryComplete();
    }
  }

  private Future<Void> subscribe(String name) {
    return request(Command.SSUBSCRIBE, "ssubscribe", name);
  }

  private Future<Void> request(Command command, String kind, String name) {
    if (!link.isReachable()) {
      return failedFuture(RedisLink.unavailable());
    }
    Promise<Void> confirmed = Futures.promiseHere();
    pending.computeIfAbsent(name, key -> new ArrayDeque<>(2)).add(new Pending(kind, confirmed));
    // Even a request that was never sent misses its deadline, and the reconnection sets it right.
    link.send(Request.cmd(command).arg(name));
    return link.expect(confirmed.future());
  }

  @Override
  public void receive(Response push) {
    if (push.type() != ResponseType.PUSH) {
      link.reconnect("a subscription was refused: " + push);
      return;
    }
    String kind = push.get(0).toString();
    String name = push.get(1).toString();
    switch (kind) {
      case "smessage" -> hear(name, push.get(2).toString());
      case "unsubscribe" -> countEchoes(-1);
      default -> confirm(kind, name);
    }
  }

  private void hear(String name, String message) {
    Channel channel = channels.get(name);
    if (channel != null) {
      channel.listener.accept(message);
    }
  }

  private void confirm(String kind, String name) {
    Queue<Pending> waiting = pending.get(name);
    if (waiting == null || !waiting.element().kind().equals(kind)) {
      link.reconnect("a channel has moved to another node");
      return;
    }
    Pending oldest = waiting.remove();
    if (waiting.isEmpty()) {
      pending.remove(name);
    }
    oldest.confirmed().complete();
  }

  @Override
  public void connected() {
    int connection = ++connections;
    List<Pending> lost = pending.values().stream().flatMap(Queue::stream).toList();
    pending.clear();
    lost.forEach(request -> request.confirmed().fail(RedisLink.unavailable()));
    channels
        .values()
        .forEach(channel -> channel.subscribed = failedFuture(RedisLink.unavailable()));
    Iterator<List<String>> chunks =
        Lists.partition(List.copyOf(channels.keySet()), RESTORED_AT_ONCE).iterator();
    Futures.repeat(
            () ->
                chunks.hasNext() && connection == connections
                    ? Futures.all(chunks.next(), this::resubscribe).map(true)
                    : succeededFuture(false))
        .onSuccess(
            done -> {
              if (connection > 1 && connection == connections) {
                onRestored.run();
              }
            });
  }

  private Future<Void> resubscribe(String name) {
    Channel channel = channels.get(name);
    if (channel == null) {
      return succeededFuture();
    }
    channel.subscribed = subscribe(name);
    return channel.subscribed;
  }
}
