package kindling.tools.bench;

import com.google.common.collect.Lists;
import io.vertx.core.Future;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Single swipes over HTTP, none repeated: 30% are likes, and 3% of the likes make a match. */
final class SwipeLoad implements Workload {
  private static final int CONNECTIONS = 512;

  private record Admirer(int from, int to) {}

  private final Crowd crowd;
  private final SplittableRandom random = new SplittableRandom(1);
  private final int[] swipesMade;
  private final Queue<Admirer> unanswered = new ArrayDeque<>();
  private int admirers;
  private long swipes;
  private long matches;

  SwipeLoad(Crowd crowd) {
    this.crowd = crowd;
    this.swipesMade = new int[crowd.dataset().active()];
  }

  @Override
  public Future<List<Supplier<Future<?>>>> clients() {
    return crowd
        .lines(CONNECTIONS)
        .map(lines -> Lists.transform(lines, line -> () -> next(line).onSuccess(body -> swipes++)));
  }

  @Override
  public Map<String, Long> acknowledged() {
    return Map.of("SELECT count(*) FROM swipes", swipes, "SELECT count(*) FROM pairs", matches);
  }

  private Future<String> next(HttpLine line) {
    boolean like = random.nextInt(100) < 30;
    if (like && random.nextInt(100) < 6) {
      return unanswered.isEmpty() ? admire(line) : likeBack(line, unanswered.remove());
    }
    int swiper = random.nextInt(swipesMade.length);
    return crowd.swipe(
        line,
        swiper,
        crowd.dataset().targetOf(swiper, Dataset.HISTORY + swipesMade[swiper]++),
        like);
  }

  // Each round pairs everyone with someone further along, so no couple comes up twice.
  private Future<String> admire(HttpLine line) {
    int people = swipesMade.length;
    Admirer admirer = new Admirer(admirers % people, (admirers + 2 + admirers / people) % people);
    admirers++;
    return crowd
        .swipe(line, admirer.from(), admirer.to(), true)
        .onSuccess(body -> unanswered.add(admirer));
  }

  private Future<String> likeBack(HttpLine line, Admirer admirer) {
    return crowd.swipe(line, admirer.to(), admirer.from(), true).onSuccess(body -> matches++);
  }
}
