package kindling.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import kindling.core.Json;
import kindling.core.Refusal;
import kindling.core.Text;
import kindling.core.UserId;
import kindling.core.Uuids;

/** A JSON value from a client. It knows its own path, so every refusal names the field at fault. */
public final class Input {
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  private final String name;
  private final String childPrefix;
  private final JsonNode node;

  private Input(String name, String childPrefix, JsonNode node) {
    this.name = name;
    this.childPrefix = childPrefix;
    this.node = node;
  }

  public static Input parse(String name, byte[] utf8) {
    try {
      return parse(name, UTF_8.newDecoder().decode(ByteBuffer.wrap(utf8)).toString());
    } catch (CharacterCodingException e) {
      throw Refusal.invalid(name, "is not UTF-8");
    }
  }

  static Input parse(String name, String json) {
    try {
      return new Input(name, "", Json.parse(json));
    } catch (StreamConstraintsException e) {
      throw Refusal.invalid(
          name,
          "nests deeper than " + Json.MAX_DEPTH + " levels, or has an overlong name or number");
    } catch (JsonProcessingException e) {
      throw Refusal.invalid(name, "is not valid JSON: " + quote(e.getOriginalMessage()));
    }
  }

  static Input ofText(String name, String text) {
    return new Input(name, "", TextNode.valueOf(text));
  }

  /** Refuses other fields, since a misspelt one would otherwise be dropped in silence. */
  public Input only(String... fields) {
    List<String> known = Arrays.asList(fields);
    for (Map.Entry<String, JsonNode> field : object().properties()) {
      if (!known.contains(field.getKey())) {
        throw Refusal.invalid(childPrefix + quote(field.getKey()), "is not a known field");
      }
    }
    return this;
  }

  public boolean has(String field) {
    return object().has(field);
  }

  public Input get(String field) {
    if (!has(field)) {
      throw Refusal.invalid(childPrefix + field, "is required");
    }
    return child(childPrefix + field, node.get(field));
  }

  public <T> Optional<T> optional(String field, Function<Input, T> reader) {
    return has(field) ? Optional.of(reader.apply(get(field))) : Optional.empty();
  }

  public <T> List<T> list(int minSize, int maxSize, Function<Input, T> reader) {
    if (!node.isArray() || node.size() < minSize || node.size() > maxSize) {
      throw invalid("must be a list of " + minSize + " to " + maxSize + " items");
    }
    return IntStream.range(0, node.size())
        .mapToObj(i -> reader.apply(child(name + "[" + i + "]", node.get(i))))
        .toList();
  }

  public String text() {
    if (!node.isTextual()) {
      throw invalid("must be a string");
    }
    return node.textValue();
  }

  /** Text that will be stored. */
  public String text(int minLength, int maxLength) {
    String text = text();
    int length = Text.length(text);
    if (length < minLength || length > maxLength) {
      throw invalid("must be " + minLength + " to " + maxLength + " characters long");
    }
    if (!Text.isStorable(text)) {
      throw invalid("must not contain U+0000 or half a surrogate pair");
    }
    return text;
  }

  public String oneOf(List<String> choices) {
    int chosen = node.isTextual() ? choices.indexOf(node.textValue()) : -1;
    if (chosen < 0) {
      throw invalid("must be one of " + String.join(", ", choices));
    }
    return choices.get(chosen);
  }

  public long integer(long min, long max) {
    boolean whole = node.canConvertToExactIntegral() && node.canConvertToLong();
    if (!whole || node.longValue() < min || node.longValue() > max) {
      throw notInRange(name, min, max);
    }
    return node.longValue();
  }

  public double number(int min, int max) {
    if (!node.isNumber() || node.doubleValue() < min || node.doubleValue() > max) {
      throw invalid("must be a number from " + min + " to " + max);
    }
    return node.doubleValue();
  }

  public boolean bool() {
    if (!node.isBoolean()) {
      throw invalid("must be true or false");
    }
    return node.booleanValue();
  }

  public LocalDate date() {
    if (!DATE.matcher(text()).matches()) {
      throw invalid("must be a date like 1995-04-23");
    }
    try {
      return LocalDate.parse(text());
    } catch (DateTimeParseException e) {
      throw invalid("is not a day of the calendar");
    }
  }

  public UserId userId() {
    return UserId.of(Uuids.parse(text()).orElseThrow(() -> invalid("is not a user id")));
  }

  /** The id of something to look up. A malformed one is missing like any other. */
  public UUID idOf(String thing) {
    return Uuids.parse(text()).orElseThrow(() -> Refusal.notFound(thing));
  }

  public Refusal invalid(String requirement) {
    return Refusal.invalid(name, requirement);
  }

  static Refusal notInRange(String name, long min, long max) {
    String range = max == Long.MAX_VALUE ? "of at least " + min : "from " + min + " to " + max;
    return Refusal.invalid(name, "must be a whole number " + range);
  }

  private JsonNode object() {
    if (!node.isObject()) {
      throw invalid("must be a JSON object");
    }
    return node;
  }

  private static Input child(String name, JsonNode node) {
    return new Input(name, node.isObject() ? name + "." : "", node);
  }

  private static String quote(String theirs) {
    return Text.shorten(theirs, 80);
  }
}
