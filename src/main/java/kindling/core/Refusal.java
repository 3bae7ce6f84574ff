package kindling.core;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** An expected "no", whose detail is fit to show to the caller. Cheap: it has no stack trace. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Code code;
  private final String detail;
  private final @Nullable Duration retryAfter;

  public Refusal(Code code, String detail) {
    this(code, detail, null);
  }

  public Refusal(Code code, String detail, @Nullable Duration retryAfter) {
    super(detail, null, false, false);
    this.code = code;
    this.detail = detail;
    this.retryAfter = retryAfter;
  }

  public static Refusal invalid(String field, String requirement) {
    return new Refusal(Code.INVALID_REQUEST, field + " " + requirement);
  }

  /** One answer for what is gone, never was, or is not the caller's. */
  public static Refusal notFound(String thing) {
    return new Refusal(Code.NOT_FOUND, "no such " + thing);
  }

  /** Nothing was done. */
  public static Refusal overloaded() {
    return new Refusal(Code.OVERLOADED, "the server is busy", Duration.ofSeconds(1));
  }

  /** A write refused this way may still have happened; retrying it is safe. */
  public static Refusal unavailable(String service) {
    return new Refusal(Code.UNAVAILABLE, service + " is unavailable", Duration.ofSeconds(2));
  }

  public Code code() {
    return code;
  }

  public String detail() {
    return detail;
  }

  /** Null when waiting will not help. */
  public @Nullable Duration retryAfter() {
    return retryAfter;
  }
}
