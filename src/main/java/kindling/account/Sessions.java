package kindling.account;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import kindling.account.TokenMint.RefreshToken;
import kindling.core.Caller;
import kindling.core.Code;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.notify.Notifier;

/** Starts, refreshes, checks and ends sessions. */
public final class Sessions {
  /**
   * How long things last.
   *
   * @param session counted from the last refresh
   * @param refreshGrace how long a replaced refresh token may be a retry rather than a theft
   */
  public record Lifetimes(Duration accessToken, Duration session, Duration refreshGrace) {}

  private final SessionStore store;
  private final Notifier notifier;
  private final TokenMint mint;
  private final Lifetimes lifetimes;
  private final Clock clock;

  public Sessions(
      SessionStore store, Notifier notifier, String secret, Lifetimes lifetimes, Clock clock) {
    this.store = store;
    this.notifier = notifier;
    this.mint = new TokenMint(secret);
    this.lifetimes = lifetimes;
    this.clock = clock;
  }

  public Future<Tokens> start(UserId user) {
    RefreshToken token = mint.firstRefreshToken();
    return store.create(sessionOf(user, token)).map(created -> tokens(user, token));
  }

  public Future<Caller> authenticate(String accessToken) {
    Optional<Caller> caller = mint.readAccessToken(accessToken);
    if (caller.isEmpty()) {
      return failedFuture(new Refusal(Code.UNAUTHORIZED, "the access token is not valid"));
    }
    return confirm(caller.get());
  }

  /** Succeeds while the caller's token is unexpired and its session stands. */
  public Future<Caller> confirm(Caller caller) {
    if (!clock.instant().isBefore(caller.expiresAt())) {
      return failedFuture(new Refusal(Code.TOKEN_EXPIRED, "the access token has expired"));
    }
    return store.exists(caller.session()).compose(live -> live ? succeededFuture(caller) : ended());
  }

  public Future<Tokens> refresh(String refreshToken) {
    Optional<RefreshToken> token = mint.readRefreshToken(refreshToken);
    if (token.isEmpty()) {
      return failedFuture(new Refusal(Code.UNAUTHORIZED, "refreshToken is not valid"));
    }
    return store
        .find(token.get().session())
        .map(found -> found.filter(session -> clock.instant().isBefore(session.expiresAt())))
        .compose(found -> found.isPresent() ? refresh(found.get(), token.get()) : ended());
  }

  public Future<Void> signOut(UserId user, UUID session) {
    return store.end(session).onComplete(outcome -> notifier.recheckSessions(user));
  }

  public Future<Void> signOutEverywhere(UserId user) {
    return store.endAll(user).onComplete(outcome -> notifier.recheckSessions(user)).mapEmpty();
  }

  private Future<Tokens> refresh(Session session, RefreshToken presented) {
    UserId user = session.user();
    RefreshToken next = mint.successorOf(presented);
    if (session.tokenHash().equals(presented.hash())) {
      return store
          .advance(sessionOf(user, next))
          .compose(won -> won ? succeededFuture(tokens(user, next)) : refresh(presented.text()));
    }
    Instant graceEnd = session.refreshedAt().plus(lifetimes.refreshGrace());
    if (session.tokenHash().equals(next.hash()) && clock.instant().isBefore(graceEnd)) {
      return succeededFuture(tokens(user, next));
    }
    // Two parties hold this session's tokens, and we cannot tell which is the thief.
    return signOut(user, session.id()).compose(done -> ended());
  }

  private Session sessionOf(UserId user, RefreshToken token) {
    Instant now = clock.instant();
    return new Session(
        token.session(),
        user,
        token.generation(),
        token.hash(),
        now,
        now.plus(lifetimes.session()));
  }

  private Tokens tokens(UserId user, RefreshToken token) {
    Duration life = lifetimes.accessToken();
    Caller caller = new Caller(user, token.session(), clock.instant().plus(life));
    return new Tokens(user, mint.accessToken(caller), token.text(), life.toSeconds());
  }

  private static <T> Future<T> ended() {
    return failedFuture(new Refusal(Code.UNAUTHORIZED, "the session has ended"));
  }
}
