package kindling.core;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rules for text that people write. Lengths count code points. */
public final class Text {
  private static final Pattern CHARACTER = Pattern.compile("\\X");

  private Text() {}

  /** False for U+0000, which PostgreSQL refuses, and half a surrogate pair, which UTF-8 lacks. */
  public static boolean isStorable(String text) {
    return text.codePoints().noneMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE);
  }

  public static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** Cuts between characters as people see them, so that no emoji or accent is split. */
  public static String shorten(String text, int maxLength) {
    if (length(text) <= maxLength) {
      return text;
    }
    int limit = text.offsetByCodePoints(0, maxLength - 1);
    int cut = 0;
    for (Matcher next = CHARACTER.matcher(text); next.find() && next.end() <= limit; ) {
      cut = next.end();
    }
    return text.substring(0, cut) + "…";
  }
}
