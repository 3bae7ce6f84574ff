package kindling.edge;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import kindling.api.Input;
import kindling.core.Caller;
import kindling.core.Code;
import kindling.core.Futures;
import kindling.core.Refusal;
import kindling.notify.Switchboard;
import org.jspecify.annotations.Nullable;

/**
 * One client's socket, from its {@code auth} frame to its close. Its state stays on one event loop.
 */
final class ClientSocket implements Switchboard.Line {
  private final Vertx vertx;
  private final Context context;
  private final Wire wire;
  private final SocketServices services;
  private @Nullable Caller caller;
  private boolean ready;
  private long heartbeat;
  private long deadline;

  ClientSocket(Vertx vertx, Wire wire, SocketServices services) {
    this.vertx = vertx;
    this.context = vertx.getOrCreateContext();
    this.wire = wire;
    this.services = services;
  }

  void open() {
    wire.listen(this::receive, this::release);
    heartbeat = vertx.setPeriodic(services.timing().heartbeat().toMillis(), tick -> wire.beat());
    closeAfter(services.timing().authTimeout(), CloseCode.NOT_AUTHENTICATED);
  }

  @Override
  public void deliver(String frame) {
    context.runOnContext(
        here -> {
          // Whatever comes before "ready" is covered by the catch-up that follows it.
          if (ready) {
            wire.send(frame);
          }
        });
  }

  @Override
  public void recheckSession() {
    context.runOnContext(
        here -> services.gatekeeper().confirm(requireNonNull(caller)).onFailure(this::turnAway));
  }

  @Override
  public void resync() {
    recheckSession();
    deliver(Frames.RESYNC);
  }

  @Override
  public void displace() {
    context.runOnContext(here -> wire.close(CloseCode.DISPLACED));
  }

  @Override
  public void dismiss() {
    context.runOnContext(here -> wire.close(CloseCode.GOING_AWAY));
  }

  private Future<?> receive(byte[] message) {
    Future<Input> frame = Futures.attempt(() -> succeededFuture(Input.parse("frame", message)));
    Future<Void> allowed = caller == null ? succeededFuture() : services.gatekeeper().meter(caller);
    return allowed
        .compose(metered -> frame)
        .compose(this::handle)
        .onFailure(failure -> refuse(frame.result(), failure));
  }

  private Future<Void> handle(Input frame) {
    if (Frames.typeOf(frame).equals("auth")) {
      return authenticate(frame.only("type", "token").get("token").text());
    }
    Caller sender = caller;
    if (sender == null) {
      throw Refusal.invalid("type", "must be auth in the first frame");
    }
    return services
        .gatekeeper()
        .confirm(sender)
        .compose(confirmed -> Frames.handle(services.bus(), sender.user(), frame))
        .onSuccess(answer -> answer.ifPresent(wire::send))
        .mapEmpty();
  }

  private Future<Void> authenticate(String token) {
    Gatekeeper gatekeeper = services.gatekeeper();
    return gatekeeper
        .signIn(token)
        // Checked again once connected, since a sign-out in between would have missed this socket.
        .compose(fresh -> connect(fresh).compose(connected -> gatekeeper.confirm(fresh)))
        .onSuccess(this::welcome)
        .mapEmpty();
  }

  private Future<Void> connect(Caller fresh) {
    if (wire.isClosed()) {
      return succeededFuture();
    }
    Caller old = caller;
    if (old != null && !old.user().equals(fresh.user())) {
      throw new Refusal(Code.UNAUTHORIZED, "token belongs to another person than this socket");
    }
    caller = fresh;
    if (old != null) {
      return succeededFuture();
    }
    services.switchboard().connect(fresh.user(), this);
    return services.presence().arrive(fresh.user());
  }

  private void welcome(Caller confirmed) {
    if (!wire.isClosed()) {
      ready = true;
      vertx.cancelTimer(deadline);
      closeAfter(
          Duration.between(services.clock().instant(), confirmed.expiresAt()),
          CloseCode.TOKEN_EXPIRED);
      wire.send(Frames.READY);
    }
  }

  private void refuse(@Nullable Input frame, Throwable failure) {
    wire.send(Frames.error(frame, failure));
    boolean signedOut =
        failure instanceof Refusal refusal
            && (refusal.code() == Code.UNAUTHORIZED || refusal.code() == Code.TOKEN_EXPIRED);
    if (!ready || signedOut) {
      turnAway(failure);
    }
  }

  private void turnAway(Throwable failure) {
    wire.close(CloseCode.forFailedSignIn(failure));
  }

  private void closeAfter(Duration delay, CloseCode code) {
    deadline = vertx.setTimer(Math.max(1, delay.toMillis()), late -> wire.close(code));
  }

  private void release() {
    vertx.cancelTimer(heartbeat);
    vertx.cancelTimer(deadline);
    Caller leaving = caller;
    if (leaving != null) {
      services.switchboard().disconnect(leaving.user(), this);
      services.presence().leave(leaving.user());
    }
  }
}
