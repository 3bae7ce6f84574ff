package kindling.core;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.UUID;

/** A random 128-bit id. Ids sort as their text does, and as PostgreSQL sorts a uuid. */
public record UserId(long high, long low) implements Comparable<UserId> {
  public static UserId random() {
    return of(UUID.randomUUID());
  }

  public static UserId of(UUID uuid) {
    return new UserId(uuid.getMostSignificantBits(), uuid.getLeastSignificantBits());
  }

  public UUID uuid() {
    return new UUID(high, low);
  }

  @Override
  public int compareTo(UserId other) {
    int byHigh = Long.compareUnsigned(high, other.high);
    return byHigh != 0 ? byHigh : Long.compareUnsigned(low, other.low);
  }

  @JsonValue
  @Override
  public String toString() {
    return uuid().toString();
  }
}
