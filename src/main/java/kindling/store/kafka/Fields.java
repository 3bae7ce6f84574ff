package kindling.store.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.UUID;
import kindling.core.UserId;
import kindling.core.Uuids;
import kindling.match.Couple;

/** The parts that records have in common. A reader throws for a field that is missing or wrong. */
final class Fields {
  private Fields() {}

  /** The same for both people, so that a pair's records share a partition. */
  static String keyOf(Couple couple) {
    return couple.low() + ":" + couple.high();
  }

  static UUID id(JsonNode record, String field) {
    return Uuids.parse(record.required(field).asText()).orElseThrow();
  }

  static UserId user(JsonNode record, String field) {
    return UserId.of(id(record, field));
  }

  static Instant time(JsonNode record, String field) {
    return Instant.parse(record.required(field).asText());
  }
}
