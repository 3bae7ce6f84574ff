package kindling.match;

import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import kindling.core.UserId;
import kindling.core.Uuids;

/** Two people in a fixed order, so that both of them arrive at the same row. */
public record Couple(UserId low, UserId high) {
  public static Couple of(UserId one, UserId other) {
    return one.compareTo(other) < 0 ? new Couple(one, other) : new Couple(other, one);
  }

  /** The first 128 bits of SHA-256 over the two ids. */
  public MatchId id() {
    byte[] ids = Uuids.write(0, low.uuid(), high.uuid()).array();
    return new MatchId(Uuids.read(ByteBuffer.wrap(Hashing.sha256().hashBytes(ids).asBytes())));
  }

  public boolean includes(UserId user) {
    return low.equals(user) || high.equals(user);
  }

  public UserId otherThan(UserId user) {
    return low.equals(user) ? high : low;
  }
}
