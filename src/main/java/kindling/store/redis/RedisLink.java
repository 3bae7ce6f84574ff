package kindling.store.redis;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisClientType;
import io.vertx.redis.client.RedisCluster;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import kindling.core.Chore;
import kindling.core.Futures;
import kindling.core.Refusal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One pipelined connection to each node. A late or lost answer drops them all; commands are then
 * refused at once until a reconnection succeeds. Safe to call from any thread.
 */
public final class RedisLink implements AutoCloseable {
  static final int MAX_IN_FLIGHT = 20_000;

  private static final Logger LOG = LoggerFactory.getLogger(RedisLink.class);
  private static final Duration CHECK_PAUSE = Duration.ofMillis(500);
  // Replies that are about one command. Any other failure is about the connection.
  private static final Pattern MISTAKE =
      Pattern.compile("(ERR|WRONGTYPE|CROSSSLOT|NOPERM|NOSCRIPT) ");
  private static final Pattern OUT_OF_ROOM = Pattern.compile("(OOM|MISCONF) ");

  /** Whoever uses a link for subscriptions. It is called on the link's {@link #context}. */
  interface Subscriber {
    void connected();

    void receive(Response push);

    /** Stands in for a ping, whose answer the client loses if a push arrives first. */
    Future<Void> probe();
  }

  private record Session(Redis client, RedisConnection connection) {}

  private final Vertx vertx;
  private final Context context;
  private final RedisServer server;
  private final AtomicReference<@Nullable Session> current = new AtomicReference<>();
  private final AtomicInteger inFlight = new AtomicInteger();
  private final AtomicReference<String> lastComplaint = new AtomicReference<>("");
  private volatile Optional<Subscriber> subscriber = Optional.empty();
  private volatile @Nullable Chore checks;
  private volatile boolean closed;
  private int attempts;

  public RedisLink(Vertx vertx, RedisServer server) {
    this.vertx = vertx;
    this.context = vertx.getOrCreateContext();
    this.server = server;
  }

  /** Fails if the first connection does. From then on it reconnects by itself. */
  public Future<Void> start() {
    Promise<Void> first = Promise.promise();
    context.runOnContext(
        here ->
            connect()
                .onSuccess(up -> checks = Chore.start(vertx, "Redis", CHECK_PAUSE, this::check))
                .onComplete(first));
    return first.future();
  }

  public boolean isReachable() {
    return current.get() != null;
  }

  /** Called before the start. The link is then good for subscribing only. */
  void dedicateTo(Subscriber subscriber) {
    this.subscriber = Optional.of(subscriber);
  }

  Context context() {
    return context;
  }

  /** The braces put all keys of one owner in one slot of a cluster. */
  String key(String kind, Object owner) {
    return server.keyPrefix() + ":" + kind + ":{" + owner + "}";
  }

  /** Fails with a {@link Refusal} if Redis is busy or out of reach; anything else is a bug. */
  Future<Response> send(Request request) {
    Session session = current.get();
    if (session == null) {
      return failedFuture(unavailable());
    }
    if (inFlight.incrementAndGet() > MAX_IN_FLIGHT) {
      inFlight.decrementAndGet();
      return failedFuture(Refusal.overloaded());
    }
    Promise<Response> reply = Futures.promiseHere();
    guard(session, Futures.attempt(() -> session.connection().send(request)))
        .andThen(done -> inFlight.decrementAndGet())
        .onComplete(reply);
    return reply.future();
  }

  /** Sends to every node, and says how many there are. */
  Future<Integer> broadcast(Request request) {
    Session session = current.get();
    if (session == null) {
      return failedFuture(unavailable());
    }
    return isCluster()
        ? RedisCluster.create(session.connection()).onAllNodes(request).map(List::size)
        : session.connection().send(request).map(1);
  }

  /** Holds an answer that arrives as a push to the same deadline as any other. */
  <T> Future<T> expect(Future<T> answer) {
    Session session = current.get();
    return session == null ? failedFuture(unavailable()) : guard(session, answer);
  }

  void reconnect(String reason) {
    Session session = current.get();
    if (session != null) {
      drop(session, reason);
    }
  }

  static Refusal unavailable() {
    return Refusal.unavailable("the cache");
  }

  @Override
  public void close() {
    closed = true;
    Chore running = checks;
    if (running != null) {
      running.close();
    }
    reconnect("closed");
  }

  private Future<?> check() {
    Session session = current.get();
    if (session == null) {
      return connect().onFailure(failure -> complain(failure.toString())).otherwiseEmpty();
    }
    return guard(
        session, subscriber.map(Subscriber::probe).orElseGet(() -> ping(session.connection())));
  }

  private Future<Void> ping(RedisConnection connection) {
    Request ping = Request.cmd(Command.PING);
    return isCluster()
        ? RedisCluster.create(connection).onAllMasterNodes(ping).mapEmpty()
        : connection.send(ping).mapEmpty();
  }

  private boolean isCluster() {
    return server.options().getType() == RedisClientType.CLUSTER;
  }

  private Future<Void> connect() {
    // The client waits for ever on the first address it is given, should that node be frozen.
    List<String> seeds = new ArrayList<>(server.options().getEndpoints());
    Collections.rotate(seeds, -attempts++);
    Redis client =
        Redis.createClient(
            vertx,
            new RedisOptions(server.options())
                .setEndpoints(seeds)
                .setMaxWaitingHandlers(2 * MAX_IN_FLIGHT));
    return client
        .connect()
        // A server that is still loading its data accepts connections, but not a ping.
        .compose(connection -> ping(connection).map(new Session(client, connection)))
        // Longer, since it takes several round trips and nobody is waiting.
        .timeout(3 * server.timeout().toMillis(), MILLISECONDS)
        .onFailure(failure -> client.close())
        .compose(this::adopt);
  }

  private Future<Void> adopt(Session session) {
    session
        .connection()
        .exceptionHandler(failure -> drop(session, failure.toString()))
        .endHandler(end -> drop(session, "the connection was closed"))
        .handler(
            push -> {
              if (session.equals(current.get())) {
                subscriber.ifPresent(listening -> listening.receive(push));
              }
            });
    current.set(session);
    if (closed) {
      drop(session, "closed");
    } else if (!lastComplaint.getAndSet("").isEmpty()) {
      LOG.info("Redis is back");
    }
    subscriber.ifPresent(Subscriber::connected);
    return succeededFuture();
  }

  private <T> Future<T> guard(Session session, Future<T> answer) {
    return answer
        .timeout(server.timeout().toMillis(), MILLISECONDS)
        .recover(
            failure -> {
              String message = String.valueOf(failure.getMessage());
              if (failure instanceof Refusal || MISTAKE.matcher(message).lookingAt()) {
                return failedFuture(failure);
              }
              if (OUT_OF_ROOM.matcher(message).lookingAt()) {
                complain("it is out of memory or disk space");
              } else {
                drop(session, message);
              }
              return failedFuture(unavailable());
            });
  }

  private void drop(Session session, String reason) {
    if (current.compareAndSet(session, null)) {
      complain(reason);
      session.client().close();
    }
  }

  private void complain(String reason) {
    if (!closed && !lastComplaint.getAndSet(reason).equals(reason)) {
      LOG.warn("Redis is unavailable: {}", reason);
    }
  }
}
