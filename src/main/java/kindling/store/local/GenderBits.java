package kindling.store.local;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Gives each gender a bit, so that a set of them is one word. */
final class GenderBits {
  private final Map<String, Long> bits = new ConcurrentHashMap<>();
  private final AtomicInteger next = new AtomicInteger();

  /** Past 64 genders bits are shared, which only lets more people through to the exact check. */
  long of(String gender) {
    return bits.computeIfAbsent(gender, added -> 1L << next.getAndIncrement());
  }

  long of(List<String> genders) {
    return genders.stream().mapToLong(this::of).reduce(0, (all, one) -> all | one);
  }
}
