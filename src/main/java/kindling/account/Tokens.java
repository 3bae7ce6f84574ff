package kindling.account;

import kindling.core.UserId;

/** What a client gets for signing in. {@code expiresIn} counts the access token's seconds. */
public record Tokens(UserId userId, String accessToken, String refreshToken, long expiresIn) {
  /** Keeps the tokens out of logs. */
  @Override
  public String toString() {
    return "Tokens[" + userId + "]";
  }
}
