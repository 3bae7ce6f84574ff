package kindling.store.redis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RollCallTest {
  private final RollCall rollCall = new RollCall();

  private long resyncsIn(int beats) {
    return IntStream.range(0, beats).filter(beat -> rollCall.beat()).count();
  }

  @Test
  void onlyNewLossesCount() {
    rollCall.heard("pod", 0);
    assertThat(resyncsIn(5)).isZero();
    rollCall.heard("pod", 3);
    assertThat(resyncsIn(1)).isOne();
    rollCall.heard("pod", 3);
    assertThat(resyncsIn(RollCall.BEATS_OF_SILENCE)).isZero();
  }

  @Test
  void lossesCloseTogetherShareAResyncThatComesAfterThemAll() {
    rollCall.wasDeaf();
    assertThat(resyncsIn(1)).isOne();
    for (int losses = 1; losses < RollCall.BEATS_BETWEEN_RESYNCS; losses++) {
      rollCall.heard("pod", losses);
      assertThat(resyncsIn(1)).isZero();
    }
    assertThat(resyncsIn(1)).isOne();
  }

  @Test
  void silenceIsALossUnlessThePodSaidItWasLeaving() {
    rollCall.heard("stopped", 0);
    rollCall.left("stopped");
    assertThat(resyncsIn(100)).isZero();
    rollCall.heard("killed", 0);
    assertThat(resyncsIn(100)).isOne();
  }
}
