package kindling.store.postgres;

import com.google.common.hash.HashCode;
import io.vertx.core.Future;
import java.time.Instant;
import kindling.account.CodeStore;
import kindling.account.Email;

/** Sign-in codes. */
public final class PgCodeStore implements CodeStore {
  private final Database database;

  public PgCodeStore(Database database) {
    this.database = database;
  }

  @Override
  public Future<Void> put(Email email, HashCode code, int tries, Instant expiresAt) {
    return database
        .query(
            """
            INSERT INTO sign_in_codes VALUES ($1, $2, $3, $4)
            ON CONFLICT (email) DO UPDATE SET code_hash = $2, tries_left = $3, expires_at = $4
            """,
            email.address(),
            Sql.bytes(code),
            tries,
            Sql.time(expiresAt))
        .mapEmpty();
  }

  @Override
  public Future<Boolean> redeem(Email email, HashCode code, Instant now) {
    return database
        .query(
            """
            UPDATE sign_in_codes
            SET tries_left = CASE WHEN code_hash = $2 THEN 0 ELSE tries_left - 1 END
            WHERE email = $1 AND tries_left > 0 AND expires_at > $3
            RETURNING code_hash = $2
            """,
            email.address(),
            Sql.bytes(code),
            Sql.time(now))
        .map(rows -> Sql.first(rows, row -> row.getBoolean(0)).orElse(false));
  }
}
