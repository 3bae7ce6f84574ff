package kindling.app;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import com.google.common.primitives.Ints;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kindling.core.StartupException;

/** One setting's value. Each reader stops the start with the setting's name, never its value. */
record Setting(String name, JsonNode value, String origin) {
  private static final Pattern DURATION = Pattern.compile("([1-9]\\d{0,4})(ms|s|m|h|d)");
  private static final Pattern RATE = Pattern.compile("([1-9]\\d{0,8})/([smhd])");
  private static final int MIN_SECRET_LENGTH = 32;

  /** YAML would quietly turn an unquoted 0123 or no into something else. */
  String text() {
    if (!value.isTextual() && !value.isNull()) {
      throw invalid("must be text; put it in quotes");
    }
    return value.asText("");
  }

  String requiredText() {
    if (text().isBlank()) {
      throw invalid("must not be empty");
    }
    return text();
  }

  /** Empty, or long enough not to be guessed. */
  String secret() {
    if (!text().isEmpty() && text().length() < MIN_SECRET_LENGTH) {
      throw invalid("must have " + MIN_SECRET_LENGTH + " characters or more");
    }
    return text();
  }

  int integer(int min, int max) {
    Integer number = Ints.tryParse(value.asText().strip());
    if (number == null || number < min || number > max) {
      throw invalid("must be a whole number from " + min + " to " + max);
    }
    return number;
  }

  int positive() {
    return integer(1, Integer.MAX_VALUE);
  }

  Duration duration() {
    Matcher parts = match(DURATION, "a duration such as 500ms, 10s, 15m, 2h or 90d");
    return unit(parts.group(2)).multipliedBy(Long.parseLong(parts.group(1)));
  }

  Duration durationOrZero() {
    return value.asText().strip().matches("0(ms|s|m|h|d)?") ? Duration.ZERO : duration();
  }

  /** The time between two events at a rate such as 10/s. */
  Duration interval() {
    Matcher parts = match(RATE, "a rate such as 10/s, 30/m, 5/h or 100/d");
    return unit(parts.group(2)).dividedBy(Long.parseLong(parts.group(1)));
  }

  <E extends Enum<E>> E choice(Class<E> type) {
    List<E> choices = List.of(type.getEnumConstants());
    return choices.stream()
        .filter(choice -> choice.name().equalsIgnoreCase(value.asText()))
        .findFirst()
        .orElseThrow(
            () -> invalid("must be one of " + choices.toString().toLowerCase(Locale.ROOT)));
  }

  /** A YAML list, or text with commas. */
  List<String> list() {
    return value.isArray()
        ? value.valueStream().map(item -> new Setting(name, item, origin).requiredText()).toList()
        : Splitter.on(',').trimResults().omitEmptyStrings().splitToList(text());
  }

  boolean flag() {
    return Boolean.parseBoolean(matching("true|false", "true or false"));
  }

  String matching(String pattern, String expected) {
    return match(Pattern.compile(pattern), expected).group();
  }

  /** One or more hosts, each with or without a port. */
  List<HostAndPort> servers(int defaultPort) {
    return parsed(
        "one or more of host:port",
        all -> {
          List<HostAndPort> servers =
              all.list().stream()
                  .map(server -> HostAndPort.fromString(server).withDefaultPort(defaultPort))
                  .toList();
          checkArgument(
              !servers.isEmpty()
                  && servers.stream().noneMatch(server -> server.getHost().isEmpty()));
          return servers;
        });
  }

  /** Whoever names certificates expects encryption, so they are never silently ignored. */
  String caFile(boolean tls) {
    if (!tls && !text().isEmpty()) {
      throw invalid("needs tls to be true");
    }
    return text();
  }

  /** A name that needs no escaping in a key or a path. */
  String slug() {
    return matching("[a-z0-9][a-z0-9_-]{0,63}", "up to 64 of a-z, 0-9, - and _");
  }

  /** Servers, all with the same scheme. Credentials are kept out, so that a URL can be logged. */
  List<URI> urls(String plain, String secure) {
    String expected =
        "URLs like %s://host:port, or all with %s://, without a password or path"
            .formatted(plain, secure);
    List<URI> urls =
        parsed(
            expected,
            all -> all.list().stream().map(url -> URI.create(url.replaceFirst("/$", ""))).toList());
    for (String scheme : List.of(plain, secure)) {
      if (!urls.isEmpty()
          && urls.stream().allMatch(url -> url.toString().matches(scheme + "://[^@/?#]+"))) {
        return urls;
      }
    }
    throw invalid("must be " + expected);
  }

  /** Reads with a parser that throws {@link IllegalArgumentException} for what it cannot take. */
  <T> T parsed(String expected, Function<Setting, T> parser) {
    try {
      return parser.apply(this);
    } catch (IllegalArgumentException e) {
      throw invalid("must be " + expected);
    }
  }

  StartupException invalid(String requirement) {
    return new StartupException(name + " (from " + origin + ") " + requirement);
  }

  private Matcher match(Pattern pattern, String expected) {
    Matcher parts = pattern.matcher(value.asText().strip());
    if (!parts.matches()) {
      throw invalid("must be " + expected);
    }
    return parts;
  }

  private static Duration unit(String symbol) {
    return switch (symbol) {
      case "ms" -> Duration.ofMillis(1);
      case "s" -> Duration.ofSeconds(1);
      case "m" -> Duration.ofMinutes(1);
      case "h" -> Duration.ofHours(1);
      default -> Duration.ofDays(1);
    };
  }
}
