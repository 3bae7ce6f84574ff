package kindling.edge;

import java.util.Locale;
import kindling.api.Problem;

/**
 * Why a socket was closed. The hundreds say what to do: 40xx reconnect, 41xx refresh, 42xx sign in.
 */
enum CloseCode {
  GOING_AWAY(1001),
  PROTOCOL_ERROR(1002),
  BINARY_FRAME(1003),
  FRAME_TOO_LARGE(1009),
  TRY_AGAIN_LATER(1013),
  NOT_AUTHENTICATED(4000),
  SILENT(4001),
  SLOW_READER(4002),
  TOKEN_EXPIRED(4100),
  SIGNED_OUT(4200),
  DISPLACED(4300);

  private final short number;

  CloseCode(int number) {
    this.number = (short) number;
  }

  static CloseCode forFailedSignIn(Throwable failure) {
    return switch (Problem.of(failure).code()) {
      case TOKEN_EXPIRED -> TOKEN_EXPIRED;
      case UNAUTHORIZED -> SIGNED_OUT;
      case INVALID_REQUEST -> NOT_AUTHENTICATED;
      default -> TRY_AGAIN_LATER;
    };
  }

  short number() {
    return number;
  }

  String reason() {
    return name().toLowerCase(Locale.ROOT);
  }
}
