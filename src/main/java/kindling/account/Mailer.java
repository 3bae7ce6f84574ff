package kindling.account;

import io.vertx.core.Future;

/** Sends plain-text mail. */
public interface Mailer {
  /**
   * Fails as unavailable if the mail could not be handed over. A refused recipient is no failure,
   * since callers must answer the same for every address.
   */
  Future<Void> send(Email to, String subject, String body);
}
