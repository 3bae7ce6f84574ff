package kindling.account;

import java.net.IDN;
import java.util.Locale;
import java.util.regex.Pattern;
import kindling.api.Input;

/** An address in the one spelling under which it has an account. */
public record Email(String address) {
  private static final String ATOM = "[\\w!#$%&'*+/=?^`{|}~-]+";
  private static final Pattern ADDRESS =
      Pattern.compile(ATOM + "(\\." + ATOM + ")*@[a-zA-Z0-9-]+(\\.[a-zA-Z0-9-]+)+");
  private static final int MAX_LENGTH = 254;

  /**
   * Ignores case and surrounding space. Dots and a plus part stay: they can name another person.
   */
  public static Email read(Input input) {
    String typed = input.text(1, MAX_LENGTH).strip();
    int domainStart = typed.lastIndexOf('@') + 1;
    String ascii;
    try {
      ascii = typed.substring(0, domainStart) + IDN.toASCII(typed.substring(domainStart));
    } catch (IllegalArgumentException badDomain) {
      throw input.invalid("has no valid domain");
    }
    if (ascii.length() > MAX_LENGTH || !ADDRESS.matcher(ascii).matches()) {
      throw input.invalid("is not an e-mail address");
    }
    return new Email(ascii.toLowerCase(Locale.ROOT));
  }

  /** Keeps the address out of logs. */
  @Override
  public String toString() {
    return "Email[hidden]";
  }
}
