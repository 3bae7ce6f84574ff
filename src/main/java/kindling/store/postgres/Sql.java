package kindling.store.postgres;

import com.google.common.hash.HashCode;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import kindling.core.UserId;

/** Conversions between the features' types and the driver's. */
final class Sql {
  private Sql() {}

  static OffsetDateTime time(Instant instant) {
    return instant.atOffset(ZoneOffset.UTC);
  }

  static Instant instant(Row row, String column) {
    return row.getOffsetDateTime(column).toInstant();
  }

  static UserId user(Row row, String column) {
    return UserId.of(row.getUUID(column));
  }

  static Buffer bytes(HashCode hash) {
    return Buffer.buffer(hash.asBytes());
  }

  static <T> List<T> list(RowSet<Row> rows, Function<Row, T> reader) {
    return rows.stream().map(reader).toList();
  }

  static <T> Optional<T> first(RowSet<Row> rows, Function<Row, T> reader) {
    return rows.stream().findFirst().map(reader);
  }
}
