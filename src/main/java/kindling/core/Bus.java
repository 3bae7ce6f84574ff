package kindling.core;

import static io.vertx.core.Future.failedFuture;
import static java.util.Objects.requireNonNull;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.EventBus;
import io.vertx.core.eventbus.MessageCodec;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * Typed calls over the local event bus. A request travels by reference together with its promise,
 * which spares the reply address and the timer that {@link EventBus#request} sets up per call.
 */
public final class Bus {
  private static final DeliveryOptions BY_REFERENCE =
      new DeliveryOptions().setCodecName(ByReference.NAME).setLocalOnly(true);

  private final EventBus eventBus;
  private final int maxPending;
  private final Map<String, AtomicInteger> pendingByAddress = new ConcurrentHashMap<>();

  /** An address with {@code maxPending} unanswered calls refuses more as overload. */
  public Bus(Vertx vertx, int maxPending) {
    this.eventBus = vertx.eventBus().registerCodec(new ByReference());
    this.maxPending = maxPending;
  }

  public <Q, R> Future<R> ask(Address<Q, R> address, Q request) {
    AtomicInteger pending =
        requireNonNull(pendingByAddress.get(address.name()), "nothing serves this address");
    if (pending.incrementAndGet() > maxPending) {
      pending.decrementAndGet();
      return failedFuture(Refusal.overloaded());
    }
    Promise<R> reply = Futures.promiseHere();
    eventBus.send(address.name(), new Call<>(request, reply), BY_REFERENCE);
    return reply.future();
  }

  /** Answers on the calling verticle's event loop. Instances of a verticle take turns. */
  public <Q, R> Future<Void> serve(Address<Q, R> address, Function<Q, Future<R>> handler) {
    AtomicInteger pending =
        pendingByAddress.computeIfAbsent(address.name(), name -> new AtomicInteger());
    return eventBus
        .<Call<Q, R>>localConsumer(
            address.name(),
            message ->
                Futures.attempt(() -> handler.apply(message.body().request()))
                    .onComplete(
                        outcome -> {
                          pending.decrementAndGet();
                          message.body().reply().handle(outcome);
                        }))
        .completion();
  }

  private record Call<Q, R>(Q request, Promise<R> reply) {}

  private static final class ByReference implements MessageCodec<Object, Object> {
    static final String NAME = "by-reference";

    @Override
    public Object transform(Object call) {
      return call;
    }

    @Override
    public void encodeToWire(Buffer buffer, Object call) {
      throw new UnsupportedOperationException("calls never leave the process");
    }

    @Override
    public Object decodeFromWire(int position, Buffer buffer) {
      throw new UnsupportedOperationException("calls never leave the process");
    }

    @Override
    public String name() {
      return NAME;
    }

    @Override
    public byte systemCodecID() {
      return -1;
    }
  }
}
