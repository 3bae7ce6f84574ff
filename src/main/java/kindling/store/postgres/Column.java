package kindling.store.postgres;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import kindling.core.UserId;
import kindling.match.MatchId;
import org.jspecify.annotations.Nullable;

/**
 * One field of every input in a batch, as an array parameter for {@code unnest}.
 *
 * @param <I> the input
 */
interface Column<I> {
  Object[] of(List<I> inputs);

  static <I, C> Column<I> of(IntFunction<C[]> array, Function<I, @Nullable C> field) {
    return inputs -> {
      C[] values = array.apply(inputs.size());
      Arrays.setAll(values, i -> field.apply(inputs.get(i)));
      return values;
    };
  }

  static <I> Column<I> user(Function<I, UserId> field) {
    return of(UUID[]::new, input -> field.apply(input).uuid());
  }

  static <I> Column<I> match(Function<I, MatchId> field) {
    return of(UUID[]::new, input -> field.apply(input).uuid());
  }

  static <I> Column<I> time(Function<I, Instant> field) {
    return of(OffsetDateTime[]::new, input -> Sql.time(field.apply(input)));
  }
}
