package kindling.store.redis;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import kindling.core.Bus;
import kindling.core.Chore;
import kindling.core.Json;
import kindling.core.UserId;
import kindling.notify.Event;
import kindling.notify.Notifier;
import kindling.notify.NotifyVerticle;
import kindling.notify.Presence;
import kindling.notify.Switchboard;
import org.jspecify.annotations.Nullable;

/**
 * Each person has a channel, to which the pods that hold their sockets subscribe. A subscription
 * ends with its connection, so a dead pod leaves nothing behind.
 */
public final class RedisNotifier implements Notifier, Presence {
  private static final Duration BEAT = Duration.ofMillis(500);
  // Frames are JSON objects, so none is mistaken for this.
  private static final String RECHECK = "recheck";
  private static final String LEAVING = "leaving";

  private final Vertx vertx;
  private final RedisLink commands;
  private final RedisLink listening;
  private final Bus bus;
  private final Switchboard switchboard;
  private final RollCall rollCall = new RollCall();
  private final Subscriptions subscriptions;
  private final String pod = UUID.randomUUID().toString();
  private final AtomicLong losses = new AtomicLong();
  private volatile @Nullable Chore beats;

  /** It publishes on {@code commands}, and listens on a link of its own. */
  public RedisNotifier(
      Vertx vertx, RedisServer server, RedisLink commands, Bus bus, Switchboard switchboard) {
    this.vertx = vertx;
    this.commands = commands;
    this.listening = new RedisLink(vertx, server);
    this.bus = bus;
    this.switchboard = switchboard;
    this.subscriptions = new Subscriptions(listening, rollCall::wasDeaf);
  }

  public Future<Void> start() {
    return listening
        .start()
        .compose(connected -> subscriptions.hold(podsChannel(), this::hearPod))
        .onSuccess(held -> beats = Chore.start(vertx, "Heartbeat", BEAT, this::beat));
  }

  /** Tells the other pods that this one's silence will mean no loss. */
  public Future<Void> stop() {
    Chore running = beats;
    if (running != null) {
      running.close();
    }
    listening.close();
    return announce(losses.get()).compose(sent -> announce(LEAVING)).otherwiseEmpty();
  }

  /** Has the sockets of all pods catch up, as soon as Redis can tell them. */
  public void resyncEverywhere() {
    losses.incrementAndGet();
  }

  @Override
  public void push(UserId user, Event event) {
    hint(user, Json.text(event));
  }

  @Override
  public void recheckSessions(UserId user) {
    hint(user, RECHECK);
  }

  @Override
  public Future<Void> arrive(UserId user) {
    return subscriptions.hold(channelOf(user), hint -> hear(user, hint));
  }

  @Override
  public void leave(UserId user) {
    subscriptions.release(channelOf(user));
  }

  private void hint(UserId user, String hint) {
    publish(channelOf(user), hint).onFailure(failure -> resyncEverywhere());
  }

  private void hear(UserId user, String hint) {
    if (hint.equals(RECHECK)) {
      switchboard.linesOf(user).forEach(Switchboard.Line::recheckSession);
    } else {
      NotifyVerticle.deliver(bus, switchboard, user, hint);
    }
  }

  private Future<Void> beat() {
    if (listening.isReachable() && rollCall.beat()) {
      switchboard.resyncAll();
    }
    return announce(losses.get());
  }

  private Future<Void> announce(Object news) {
    return publish(podsChannel(), pod + " " + news);
  }

  private void hearPod(String announcement) {
    String[] words = announcement.split(" ", 2);
    if (words[1].equals(LEAVING)) {
      rollCall.left(words[0]);
    } else {
      rollCall.heard(words[0], Long.parseLong(words[1]));
    }
  }

  // Sharded, so that on a cluster it goes to one shard rather than to every node.
  private Future<Void> publish(String channel, String message) {
    return commands.send(Request.cmd(Command.SPUBLISH).arg(channel).arg(message)).mapEmpty();
  }

  private String channelOf(UserId user) {
    return commands.key("hints", user);
  }

  private String podsChannel() {
    return commands.key("pods", "all");
  }
}
