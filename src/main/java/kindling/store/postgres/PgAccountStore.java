package kindling.store.postgres;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.util.Optional;
import kindling.account.Account;
import kindling.account.AccountStore;
import kindling.account.Email;
import kindling.core.UserId;

/** Accounts. */
public final class PgAccountStore implements AccountStore {
  private final Database database;

  public PgAccountStore(Database database) {
    this.database = database;
  }

  @Override
  public Future<Optional<UserId>> findOrCreate(Account candidate, Instant now) {
    Email email = candidate.email();
    String address = email == null ? null : email.address();
    return database
        .query(
            "INSERT INTO accounts VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
            candidate.id().uuid(),
            address,
            candidate.externalId(),
            Sql.time(now))
        .compose(
            inserted -> {
              if (inserted.rowCount() == 1) {
                return succeededFuture(Optional.of(candidate.id()));
              }
              if (candidate.externalId() != null) {
                return findBy("external_id", candidate.externalId());
              }
              return address != null
                  ? findBy("email", address)
                  : findBy("id", candidate.id().uuid());
            });
  }

  @Override
  public Future<Optional<Account>> find(UserId id) {
    return database
        .query("SELECT email, external_id FROM accounts WHERE id = $1", id.uuid())
        .map(rows -> Sql.first(rows, row -> read(id, row)));
  }

  private Future<Optional<UserId>> findBy(String column, Object value) {
    return database
        .query("SELECT id FROM accounts WHERE " + column + " = $1", value)
        .map(rows -> Sql.first(rows, row -> Sql.user(row, "id")));
  }

  private static Account read(UserId id, Row row) {
    String address = row.getString("email");
    return new Account(
        id, address == null ? null : new Email(address), row.getString("external_id"));
  }
}
