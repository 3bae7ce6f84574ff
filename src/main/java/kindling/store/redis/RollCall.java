package kindling.store.redis;

import java.util.HashMap;
import java.util.Map;

/**
 * Works out from the pods' heartbeats when sockets must catch up. Each heartbeat counts the hints
 * that its pod failed to publish, so a loss is noticed even if heartbeats are lost too. A pod that
 * falls silent may have died with hints unsent. Time is counted in this pod's own beats.
 */
final class RollCall {
  static final int BEATS_OF_SILENCE = 10;
  // Catching up costs every socket a read, so losses that come close together share one.
  static final int BEATS_BETWEEN_RESYNCS = 6;

  private record Heard(long losses, long atBeat) {}

  private final Map<String, Heard> pods = new HashMap<>();
  private long beat;
  private long nextResync;
  private boolean missed;

  synchronized void heard(String pod, long losses) {
    Heard before = pods.put(pod, new Heard(losses, beat));
    missed |= losses > (before == null ? 0 : before.losses());
  }

  synchronized void left(String pod) {
    pods.remove(pod);
  }

  /** This pod was not listening, which also explains the others' silence. */
  synchronized void wasDeaf() {
    missed = true;
    pods.replaceAll((pod, heard) -> new Heard(heard.losses(), beat));
  }

  /** Counts a beat, and says whether sockets must catch up now. */
  synchronized boolean beat() {
    beat++;
    missed |= pods.values().removeIf(heard -> beat - heard.atBeat() > BEATS_OF_SILENCE);
    if (!missed || beat < nextResync) {
      return false;
    }
    missed = false;
    nextResync = beat + BEATS_BETWEEN_RESYNCS;
    return true;
  }
}
