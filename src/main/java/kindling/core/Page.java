package kindling.core;

import io.vertx.core.Future;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Part of a list, newest first. {@code next} is null at the end. */
public record Page<T>(List<T> items, @Nullable Position next) {
  /** Cuts a page from up to {@code limit + 1} rows; the extra one shows that more follow. */
  public static <T> Page<T> of(List<T> rows, int limit, Function<T, Position> position) {
    return rows.size() <= limit
        ? new Page<>(rows, null)
        : new Page<>(rows.subList(0, limit), position.apply(rows.get(limit - 1)));
  }

  public <U> Future<Page<U>> mapEach(Function<T, Future<U>> mapper) {
    return Futures.all(items, mapper).map(mapped -> new Page<>(mapped, next));
  }
}
