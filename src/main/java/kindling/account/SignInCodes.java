package kindling.account;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import com.google.common.hash.HashCode;
import io.vertx.core.Future;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.function.Supplier;
import kindling.core.Code;
import kindling.core.Rate;
import kindling.core.RateLimiter;
import kindling.core.Refusal;
import kindling.core.Signer;

/** Passwordless sign-in. Nothing here looks at accounts, so nothing can tell who has one. */
public final class SignInCodes {
  public static final Duration LIFE = Duration.ofMinutes(10);
  private static final int TRIES = 5;

  /** How often codes may be asked for and guessed. */
  public record Limits(Rate codesPerAddress, Rate codesPerClient, Rate guessesPerClient) {}

  private final CodeStore store;
  private final Mailer mailer;
  private final RateLimiter limiter;
  private final Limits limits;
  private final Signer signer;
  private final Clock clock;
  private final SecureRandom random = new SecureRandom();

  public SignInCodes(
      CodeStore store,
      Mailer mailer,
      RateLimiter limiter,
      Limits limits,
      String secret,
      Clock clock) {
    this.store = store;
    this.mailer = mailer;
    this.limiter = limiter;
    this.limits = limits;
    this.signer = new Signer(secret, "sign-in code");
    this.clock = clock;
  }

  public Future<Void> send(Email email, String client) {
    Instant now = clock.instant();
    Rate perAddress = limits.codesPerAddress();
    HashCode address = signer.sign(email.address());
    return limiter
        .require(limits.codesPerClient(), client, now)
        .compose(ok -> limiter.require(perAddress, address, now))
        .compose(ok -> issue(email, now, () -> limiter.giveBack(perAddress, address, now)));
  }

  /** Succeeds once for the right code. */
  public Future<Void> redeem(Email email, String code, String client) {
    Instant now = clock.instant();
    return limiter
        .require(limits.guessesPerClient(), client, now)
        .compose(ok -> store.redeem(email, hash(email, code.strip()), now))
        .compose(
            right ->
                right
                    ? succeededFuture()
                    : failedFuture(
                        new Refusal(Code.INVALID_CODE, "code is wrong, used or expired")));
  }

  // Mailed before it is stored, so that an outage neither voids an earlier code nor locks anyone
  // out.
  private Future<Void> issue(Email email, Instant now, Supplier<Future<Void>> refund) {
    String code = String.format(Locale.ROOT, "%06d", random.nextInt(1_000_000));
    return mailer
        .send(email, "Your sign-in code", letter(code))
        .recover(failure -> refund.get().transform(refunded -> failedFuture(failure)))
        .compose(sent -> store.put(email, hash(email, code), TRIES, now.plus(LIFE)));
  }

  // Keyed, because a plain hash of one of a million codes hides nothing.
  private HashCode hash(Email email, String code) {
    return signer.sign(email.address() + " " + code);
  }

  private static String letter(String code) {
    return """
        Your sign-in code is %s

        It works once, within ten minutes. If you did not ask for it, ignore this mail.
        """
        .formatted(code);
  }
}
