package kindling.core;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Why a request was refused. Clients switch on these, so a name never changes. */
public enum Code {
  INVALID_REQUEST,
  UNDERAGE,
  UNAUTHORIZED,
  TOKEN_EXPIRED,
  INVALID_CODE,
  NOT_FOUND,
  METHOD_NOT_ALLOWED,
  REQUEST_TIMEOUT,
  ALREADY_DECIDED,
  CLIENT_ID_REUSED,
  IDENTITY_TAKEN,
  PROFILE_INCOMPLETE,
  PROFILE_PAUSED,
  TOO_MANY_PHOTOS,
  TOO_LARGE,
  UNSUPPORTED_IMAGE,
  RATE_LIMITED,
  LIKE_CAP,
  OVERLOADED,
  UNAVAILABLE,
  INTERNAL;

  @JsonValue
  public String wireName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
