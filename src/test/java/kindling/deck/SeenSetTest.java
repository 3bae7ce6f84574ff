package kindling.deck;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import kindling.core.UserId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeenSetTest {
  private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");

  private static List<UserId> people(Random random, int count) {
    return Stream.generate(() -> new UserId(random.nextLong(), random.nextLong()))
        .limit(count)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 300, 9_000, 40_000})
  void itForgetsNobodyAndErrsAboutOncePerHundredWhenFull(int history) {
    Random random = new Random(history);
    List<UserId> swiped = new ArrayList<>(people(random, history));
    SeenSet seen = SeenSet.of(swiped, random.nextLong(), NOW);
    while (!seen.isStale(NOW)) {
      swiped.addAll(people(random, 1));
      seen.add(Iterables.getLast(swiped));
    }

    assertThat(swiped).hasSizeGreaterThan(2 * history - 1).allMatch(seen::mightContain);
    assertThat(people(random, 50_000).stream().filter(seen::mightContain).count())
        .isBetween(250L, 750L);
  }

  @Test
  void aFreshSaltFreesThoseHiddenByChance() {
    Random random = new Random(1);
    List<UserId> swiped = people(random, 5000);
    List<UserId> hidden =
        people(random, 200_000).stream().filter(SeenSet.of(swiped, 1, NOW)::mightContain).toList();

    assertThat(hidden).isNotEmpty().noneMatch(SeenSet.of(swiped, 2, NOW)::mightContain);
  }
}
