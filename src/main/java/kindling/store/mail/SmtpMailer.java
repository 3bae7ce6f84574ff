package kindling.store.mail;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.ext.mail.MailClient;
import io.vertx.ext.mail.MailConfig;
import io.vertx.ext.mail.MailMessage;
import io.vertx.ext.mail.SMTPException;
import io.vertx.ext.mail.StartTLSOptions;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import kindling.account.Email;
import kindling.account.Mailer;
import kindling.core.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends mail through the operator's SMTP server. */
public final class SmtpMailer implements Mailer {
  /** How the connection is encrypted. Neither kind of TLS falls back to plain text. */
  public enum Security {
    STARTTLS,
    TLS,
    NONE
  }

  /** The {@code mail} settings. */
  public record Server(
      String host, int port, Security security, String username, String password, String from) {}

  private static final Logger LOG = LoggerFactory.getLogger(SmtpMailer.class);
  private static final int MAX_SENDING = 200;
  private static final int TIMEOUT_SECONDS = 10;

  private final MailClient client;
  private final String from;
  private final AtomicInteger sending = new AtomicInteger();

  public SmtpMailer(Vertx vertx, Server server) {
    MailConfig config =
        new MailConfig(server.host(), server.port())
            .setSsl(server.security() == Security.TLS)
            .setStarttls(
                server.security() == Security.STARTTLS
                    ? StartTLSOptions.REQUIRED
                    : StartTLSOptions.DISABLED)
            .setHostnameVerificationAlgorithm("HTTPS")
            // Codes are rare, and a kept connection that has died would cost someone their first.
            .setKeepAlive(false)
            .setPipelining(false);
    config.setConnectTimeout(TIMEOUT_SECONDS * 1000).setReadIdleTimeout(TIMEOUT_SECONDS);
    if (!server.username().isEmpty()) {
      config.setUsername(server.username()).setPassword(server.password());
    }
    this.client = MailClient.create(vertx, config);
    this.from = server.from();
  }

  @Override
  public Future<Void> send(Email to, String subject, String body) {
    if (sending.incrementAndGet() > MAX_SENDING) {
      sending.decrementAndGet();
      return failedFuture(Refusal.overloaded());
    }
    return client
        .sendMail(new MailMessage(from, to.address(), subject, body))
        .andThen(outcome -> sending.decrementAndGet())
        .timeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
        .<Void>mapEmpty()
        .recover(SmtpMailer::explain);
  }

  // A server's reply may quote the address, so only its code is logged.
  private static Future<Void> explain(Throwable failure) {
    if (!(failure instanceof SMTPException reply)) {
      LOG.warn("The mail server is out of reach: {}", failure.toString());
      return failedFuture(Refusal.unavailable("mail"));
    }
    LOG.warn("The mail server refused a mail with code {}", reply.getReplyCode());
    boolean noSuchMailbox =
        reply.isPermanent() && String.valueOf(reply.getMessage()).startsWith("recipient");
    return noSuchMailbox ? succeededFuture() : failedFuture(Refusal.unavailable("mail"));
  }
}
