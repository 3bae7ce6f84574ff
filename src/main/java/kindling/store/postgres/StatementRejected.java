package kindling.store.postgres;

import io.vertx.pgclient.PgException;

/**
 * PostgreSQL ran a statement and undid it. Carries the state code and the headline only, since an
 * error's detail quotes people's data.
 */
final class StatementRejected extends RuntimeException {
  private static final long serialVersionUID = 1;

  StatementRejected(PgException cause) {
    super(cause.getSqlState() + " " + cause.getErrorMessage());
  }
}
