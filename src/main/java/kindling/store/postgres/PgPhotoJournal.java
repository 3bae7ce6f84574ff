package kindling.store.postgres;

import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;
import kindling.photo.PhotoJournal;
import kindling.photo.PhotoKey;

/** The journal of photos that are being added or deleted. */
public final class PgPhotoJournal implements PhotoJournal {
  private final Database database;

  public PgPhotoJournal(Database database) {
    this.database = database;
  }

  @Override
  public Future<Void> note(Entry entry) {
    return write("INSERT INTO photo_journal VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", entry);
  }

  @Override
  public Future<List<Entry>> notedBefore(Instant time, int limit) {
    return database
        .query(
            "SELECT * FROM photo_journal WHERE noted_at < $1 ORDER BY noted_at LIMIT $2",
            Sql.time(time),
            limit)
        .map(
            rows ->
                Sql.list(
                    rows,
                    row ->
                        new Entry(
                            new PhotoKey(Sql.user(row, "owner"), row.getUUID("photo")),
                            Sql.instant(row, "noted_at"))));
  }

  @Override
  public Future<Void> forget(Entry entry) {
    return write(
        "DELETE FROM photo_journal WHERE noted_at = $1 AND owner = $2 AND photo = $3", entry);
  }

  private Future<Void> write(String sql, Entry entry) {
    PhotoKey photo = entry.photo();
    return database
        .query(sql, Sql.time(entry.notedAt()), photo.owner().uuid(), photo.id())
        .mapEmpty();
  }
}
