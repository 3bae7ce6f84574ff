package kindling.app;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * Which stores answer. Only PostgreSQL decides readiness, because every request checks its session
 * there. All pods lose a shared store together, and without any other one they still have work.
 *
 * @param others by name
 */
record Health(BooleanSupplier postgres, Map<String, BooleanSupplier> others) {
  boolean isReady() {
    return postgres.getAsBoolean();
  }

  boolean isDegraded() {
    return !others.values().stream().allMatch(BooleanSupplier::getAsBoolean);
  }

  void publish(MeterRegistry meters) {
    publish(meters, "postgres", postgres);
    others.forEach((store, up) -> publish(meters, store, up));
  }

  private static void publish(MeterRegistry meters, String store, BooleanSupplier up) {
    Gauge.builder("kindling.store.up", () -> up.getAsBoolean() ? 1 : 0)
        .tag("store", store)
        .register(meters);
  }
}
