package kindling.deck;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import kindling.core.UserId;

/**
 * A Bloom filter of the people whom someone has swiped on, sized to their history.
 *
 * <p>Reads take no lock. One that races an addition may miss it, which the check at serving time
 * makes up for.
 */
public final class SeenSet {
  /** Rebuilding frees lapsed swipes, and its fresh salt frees whoever was hidden by chance. */
  public static final Duration LIFE = Duration.ofDays(1);

  private static final int MIN_CAPACITY = 512;
  // 9.6 bits a person and seven probes give 1% false positives when full.
  private static final double BITS_PER_PERSON = 9.6;
  private static final int PROBES = 7;
  private static final int HEADER_BYTES = 2 * Long.BYTES + 2 * Integer.BYTES;

  private final long[] bits;
  private final long salt;
  private final Instant builtAt;
  private int size;

  private SeenSet(long[] bits, long salt, Instant builtAt) {
    this.bits = bits;
    this.salt = salt;
    this.builtAt = builtAt;
  }

  /** Leaves room for the history to double, so that rebuilds cost a constant per swipe. */
  public static SeenSet of(List<UserId> history, long salt, Instant now) {
    int capacity = Math.max(MIN_CAPACITY, 2 * history.size());
    SeenSet seen =
        new SeenSet(new long[(int) Math.ceil(capacity * BITS_PER_PERSON / 64)], salt, now);
    history.forEach(seen::add);
    return seen;
  }

  public static SeenSet fromBytes(byte[] stored) {
    ByteBuffer in = ByteBuffer.wrap(stored);
    long[] bits = new long[(stored.length - HEADER_BYTES) / Long.BYTES];
    SeenSet seen =
        new SeenSet(bits, in.getLong(), Instant.ofEpochSecond(in.getLong(), in.getInt()));
    seen.size = in.getInt();
    in.asLongBuffer().get(bits);
    return seen;
  }

  public synchronized byte[] toBytes() {
    ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + bytes());
    out.putLong(salt).putLong(builtAt.getEpochSecond()).putInt(builtAt.getNano()).putInt(size);
    out.asLongBuffer().put(bits);
    return out.array();
  }

  public synchronized void add(UserId user) {
    if (mightContain(user)) {
      return;
    }
    long hash = hash(user);
    for (int probe = 0; probe < PROBES; probe++) {
      int bit = bitOf(hash, probe);
      bits[bit >>> 6] |= 1L << bit;
    }
    size++;
  }

  public boolean mightContain(UserId user) {
    long hash = hash(user);
    for (int probe = 0; probe < PROBES; probe++) {
      int bit = bitOf(hash, probe);
      if ((bits[bit >>> 6] & (1L << bit)) == 0) {
        return false;
      }
    }
    return true;
  }

  public synchronized boolean isStale(Instant now) {
    return size * BITS_PER_PERSON > 64L * bits.length || !now.isBefore(builtAt.plus(LIFE));
  }

  public int bytes() {
    return bits.length * Long.BYTES;
  }

  private long hash(UserId user) {
    return mix(mix(user.high() ^ salt) + user.low());
  }

  // Double hashing, scaled to the filter by multiplication rather than division.
  private int bitOf(long hash, int probe) {
    long fraction = Integer.toUnsignedLong((int) hash + probe * (int) (hash >>> 32));
    return (int) ((fraction * (64L * bits.length)) >>> 32);
  }

  // SplitMix64's finalizer.
  private static long mix(long value) {
    long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
    return mixed ^ (mixed >>> 31);
  }
}
