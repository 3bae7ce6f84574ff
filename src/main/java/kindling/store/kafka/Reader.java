package kindling.store.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import kindling.core.Futures;

/**
 * What a consumer group does with a topic.
 *
 * @param delay how old a record must be before it is handled
 * @param chunk the most records of one partition to hand over at once
 * @param parser throws for a record that it cannot take
 * @param handler may see a record more than once
 */
record Reader<T>(
    String group,
    Duration delay,
    int chunk,
    Function<JsonNode, T> parser,
    Function<List<T>, Future<Void>> handler) {

  // Few enough that catching up leaves the stores room for people's requests.
  private static final int AT_ONCE = 32;

  static <T> Reader<T> ofEach(
      String group,
      Duration delay,
      Function<JsonNode, T> parser,
      Function<T, Future<Void>> handler) {
    return new Reader<>(
        group,
        delay,
        AT_ONCE,
        parser,
        values ->
            // Waits for all of them, so that a retry does not overlap what it repeats.
            Future.join(
                    values.stream()
                        .map(value -> Futures.attempt(() -> handler.apply(value)))
                        .toList())
                .mapEmpty());
  }
}
