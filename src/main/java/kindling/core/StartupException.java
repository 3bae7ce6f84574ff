package kindling.core;

/** A reason not to start that the operator can fix. Only its message is shown. */
public final class StartupException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public StartupException(String message) {
    super(message);
  }

  public StartupException(String message, Throwable cause) {
    super(message + ": " + cause.getMessage(), cause);
  }
}
