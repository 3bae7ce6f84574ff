package kindling.store.local;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import kindling.core.UserId;
import kindling.swipe.LikeCap;
import kindling.swipe.Swipe;
import kindling.swipe.SwipeStore;

/**
 * Each person's recent likes, read back from the record when missing: a restart refunds nothing.
 */
public final class LocalLikeCap implements LikeCap {
  private static final int BYTES_PER_WINDOW = 1000;

  private final SwipeStore swipes;
  private final LoadingMap<UserId, Window> windows;

  public LocalLikeCap(SwipeStore swipes, long maxBytes) {
    this.swipes = swipes;
    this.windows = new LoadingMap<>(Caffeine.newBuilder().maximumSize(maxBytes / BYTES_PER_WINDOW));
  }

  @Override
  public Future<Duration> spend(Swipe like, int max) {
    return windows
        .get(
            like.swiper(),
            user -> swipes.likesSince(user, like.at().minus(WINDOW)).map(Window::new))
        .map(window -> window.spend(like, max));
  }

  /** Likes, oldest first, as a 64-bit digest of the target and a time. */
  private static final class Window {
    private long[] words = new long[8];
    private int start;
    private int end;

    Window(List<Swipe> likes) {
      likes.stream().sorted(Comparator.comparing(Swipe::at)).forEach(this::add);
    }

    synchronized Duration spend(Swipe like, int max) {
      long cutoff = like.at().minus(WINDOW).toEpochMilli();
      while (start < end && words[start + 1] <= cutoff) {
        start += 2;
      }
      long target = digest(like.target());
      for (int i = start; i < end; i += 2) {
        if (words[i] == target) {
          return Duration.ZERO;
        }
      }
      if ((end - start) / 2 >= max) {
        return Duration.ofMillis(words[end - 2 * max + 1] - cutoff);
      }
      add(like);
      return Duration.ZERO;
    }

    private void add(Swipe like) {
      if (end == words.length) {
        words = Arrays.copyOfRange(words, start, end + Math.max(8, end - start));
        end -= start;
        start = 0;
      }
      words[end++] = digest(like.target());
      words[end++] = like.at().toEpochMilli();
    }

    private static long digest(UserId id) {
      return id.high() ^ id.low();
    }
  }
}
