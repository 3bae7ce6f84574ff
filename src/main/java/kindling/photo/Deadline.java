package kindling.photo;

import java.time.Duration;
import kindling.core.Code;
import kindling.core.Refusal;

/** A limit on real work, which is why it does not follow the injected clock. */
record Deadline(long nanoTime) {
  static Deadline after(Duration time) {
    return new Deadline(System.nanoTime() + time.toNanos());
  }

  static Refusal missed() {
    return new Refusal(Code.TOO_LARGE, "the image takes too long to decode; send a smaller one");
  }

  void check() {
    if (hasPassed()) {
      throw missed();
    }
  }

  long nanosLeft() {
    return nanoTime - System.nanoTime();
  }

  boolean hasPassed() {
    return nanosLeft() <= 0;
  }
}
