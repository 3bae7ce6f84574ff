package kindling.store.mail;

import static io.vertx.core.Future.failedFuture;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import kindling.account.Email;
import kindling.account.Mailer;
import kindling.core.Refusal;

/** Writes each mail to a text file, for servers with no SMTP. Names sort by time. */
public final class FileMailer implements Mailer {
  private static final Duration KEPT = Duration.ofDays(1);

  private final Vertx vertx;
  private final Path directory;
  private final AtomicLong lastNumber = new AtomicLong();

  public FileMailer(Vertx vertx, Path directory) {
    this.vertx = vertx;
    this.directory = directory;
  }

  @Override
  public Future<Void> send(Email to, String subject, String body) {
    long number = lastNumber.updateAndGet(last -> Math.max(last + 1, System.currentTimeMillis()));
    String mail = "To: " + to.address() + "\nSubject: " + subject + "\n\n" + body;
    return vertx
        .executeBlocking(() -> write(number + ".txt", mail), false)
        .<Void>mapEmpty()
        .recover(failure -> failedFuture(Refusal.unavailable("mail")));
  }

  /** Old mails hold nothing of use, only addresses. */
  public Future<?> deleteOld() {
    return vertx.executeBlocking(
        () -> {
          long cutoff = System.currentTimeMillis() - KEPT.toMillis();
          try (Stream<Path> mails = Files.list(directory)) {
            for (Path mail : mails.toList()) {
              if (Files.getLastModifiedTime(mail).toMillis() < cutoff) {
                Files.delete(mail);
              }
            }
          }
          return null;
        });
  }

  // Written outside and moved in, so that whoever watches the folder never reads half a mail.
  private Path write(String name, String mail) throws IOException {
    Path partial = Files.writeString(directory.resolveSibling(name + ".partial"), mail);
    return Files.move(partial, directory.resolve(name), StandardCopyOption.ATOMIC_MOVE);
  }
}
