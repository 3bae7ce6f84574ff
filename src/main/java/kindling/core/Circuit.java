package kindling.core;

import static io.vertx.core.Future.failedFuture;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells whether a service answers. While it does not, calls are refused at once rather than each
 * waiting for its timeout, and a probe finds out when it is back.
 */
public final class Circuit implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Circuit.class);
  private static final Duration PULSE = Duration.ofMillis(500);
  private static final int MISSES_TO_OPEN = 2;
  // Waiting for calm keeps a struggling service from being hit by a resync twice a second.
  private static final int CALM_PULSES = 4;

  private final String service;
  private final String shownAs;
  private final Runnable onRecovery;
  private final AtomicInteger misses = new AtomicInteger();
  private final AtomicInteger pulsesToRecovery = new AtomicInteger();
  private volatile boolean reachable = true;
  private volatile @Nullable Chore watch;

  /**
   * Makes a circuit that counts its service as reachable until {@link #watch} finds otherwise.
   *
   * @param service its name in the log
   * @param shownAs its name in a refusal
   * @param onRecovery runs once things are calm after a call with an unknown outcome
   */
  public Circuit(String service, String shownAs, Runnable onRecovery) {
    this.service = service;
    this.shownAs = shownAs;
    this.onRecovery = onRecovery;
  }

  /** The probe needs a deadline of its own. */
  public void watch(Vertx vertx, Supplier<Future<?>> probe) {
    watch =
        Chore.start(
            vertx,
            "Watching " + service,
            PULSE,
            () -> probe.get().onComplete(answer -> up(), this::missed).otherwiseEmpty());
  }

  public boolean isReachable() {
    return reachable;
  }

  /** Any answer is a sign of life, so a probe that is merely stuck in a queue opens nothing. */
  public <T> Future<T> guard(Supplier<Future<T>> call) {
    return reachable
        ? Futures.attempt(call).onSuccess(answer -> misses.set(0))
        : failedFuture(Refusal.unavailable(shownAs));
  }

  /** Notes a call that may or may not have taken effect, and gives the answer for its caller. */
  public Refusal unknownOutcome(Throwable cause) {
    if (pulsesToRecovery.getAndSet(CALM_PULSES) == 0 && reachable) {
      LOG.warn("A call to {} did not complete: {}", service, cause.toString());
    }
    return Refusal.unavailable(shownAs);
  }

  /** Opens at once, for a service that must not be used until the next probe succeeds. */
  public void trip(Throwable cause) {
    pulsesToRecovery.set(CALM_PULSES);
    misses.set(MISSES_TO_OPEN);
    missed(cause);
  }

  @Override
  public void close() {
    Chore running = watch;
    watch = null;
    reachable = false;
    if (running != null) {
      running.close();
    }
  }

  private void up() {
    misses.set(0);
    if (!reachable && watch != null) {
      LOG.info("{} is back", service);
      reachable = true;
    }
    if (pulsesToRecovery.getAndUpdate(pulses -> Math.max(0, pulses - 1)) == 1) {
      onRecovery.run();
    }
  }

  private void missed(Throwable cause) {
    if (misses.incrementAndGet() >= MISSES_TO_OPEN && reachable) {
      LOG.warn("{} is out of reach: {}", service, cause.toString());
      reachable = false;
    }
  }
}
