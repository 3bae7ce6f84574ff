package kindling.edge;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Future;
import java.security.MessageDigest;
import java.time.Clock;
import kindling.account.Sessions;
import kindling.api.Endpoint;
import kindling.core.Caller;
import kindling.core.Code;
import kindling.core.Rate;
import kindling.core.RateLimiter;
import kindling.core.Refusal;
import org.jspecify.annotations.Nullable;

/** Decides who may call what, and meters each signed-in person. */
public final class Gatekeeper {
  /** The operator's bearer tokens. An empty one is switched off. */
  public record Keys(String admin, String metrics) {}

  private static final String BEARER = "Bearer ";

  private final Sessions sessions;
  private final Keys keys;
  private final RateLimiter limiter;
  private final Rate rate;
  private final Clock clock;

  public Gatekeeper(Sessions sessions, Keys keys, RateLimiter limiter, Rate rate, Clock clock) {
    this.sessions = sessions;
    this.keys = keys;
    this.limiter = limiter;
    this.rate = rate;
    this.clock = clock;
  }

  /** Gives the caller for a user's endpoint, and null for the others. */
  Future<@Nullable Caller> admit(Endpoint.Access access, @Nullable String authorization) {
    String token =
        authorization != null && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
            ? authorization.substring(BEARER.length())
            : "";
    return switch (access) {
      case ANYONE -> succeededFuture();
      case USER -> token.isEmpty() ? refuse("an access token") : signIn(token);
      case ADMIN -> matches(token, keys.admin()) ? succeededFuture() : refuse("the admin key");
      case MONITOR ->
          matches(token, keys.metrics()) || matches(token, keys.admin())
              ? succeededFuture()
              : refuse("the metrics token");
    };
  }

  Future<Caller> signIn(String accessToken) {
    return sessions.authenticate(accessToken).compose(caller -> meter(caller).map(caller));
  }

  Future<Caller> confirm(Caller caller) {
    return sessions.confirm(caller);
  }

  Future<Void> meter(Caller caller) {
    return limiter.require(rate, caller.user(), clock.instant());
  }

  private static boolean matches(String token, String key) {
    return !key.isEmpty() && MessageDigest.isEqual(token.getBytes(UTF_8), key.getBytes(UTF_8));
  }

  private static Future<Caller> refuse(String needed) {
    return failedFuture(
        new Refusal(Code.UNAUTHORIZED, "Authorization must be \"Bearer\" and " + needed));
  }
}
