package kindling.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.vertx.core.json.JsonObject;
import io.vertx.json.schema.Draft;
import io.vertx.json.schema.JsonSchema;
import io.vertx.json.schema.JsonSchemaOptions;
import io.vertx.json.schema.OutputFormat;
import io.vertx.json.schema.OutputUnit;
import io.vertx.json.schema.Validator;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * openapi.yaml as a judge. Its schemas allow no extra keys, so it also pins what may be revealed.
 */
public final class OpenApi {
  private static final JsonNode DOCUMENT = load();
  private static final Map<JsonNode, Validator> VALIDATORS = new ConcurrentHashMap<>();

  private OpenApi() {}

  /** Every operation, as "GET /v1/me". */
  public static List<String> operations() {
    return DOCUMENT
        .get("paths")
        .propertyStream()
        .flatMap(
            path ->
                path.getValue()
                    .propertyStream()
                    .filter(field -> field.getValue().has("responses"))
                    .map(method -> method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()))
        .toList();
  }

  static void check(String method, String path, Answer answer) {
    JsonNode response =
        answer.status() >= 400
            ? DOCUMENT.at("/components/responses/Problem")
            : documented(method, path, answer);
    assertThat(answer.status()).as(answer::toString).isNotEqualTo(500);
    if (answer.status() == 429 || answer.status() == 503) {
      assertThat(answer.header("retry-after")).as(answer::toString).matches("[1-9]\\d*");
    }
    if (!response.has("content")) {
      assertThat(answer.text()).isEmpty();
      return;
    }
    String type = answer.header("content-type").replaceAll(";.*", "");
    assertThat(response.get("content").has(type))
        .as("%s is documented for %s", type, path)
        .isTrue();
    if (type.endsWith("json")) {
      validate(response.get("content").get(type).get("schema"), answer.json());
    }
  }

  static void checkFrame(JsonObject frame) {
    validate(DOCUMENT.at("/components/schemas/ServerFrame"), frame);
  }

  private static JsonNode documented(String method, String path, Answer answer) {
    String pointer = "/" + method.toLowerCase(Locale.ROOT) + "/responses/" + answer.status();
    JsonNode response =
        DOCUMENT
            .get("paths")
            .propertyStream()
            .filter(entry -> path.matches(entry.getKey().replaceAll("\\{\\w+}", "[^/]+")))
            .map(entry -> entry.getValue().at(pointer))
            .filter(JsonNode::isObject)
            .findFirst()
            .orElseThrow(() -> new AssertionError("Not in openapi.yaml: " + answer));
    return response.has("$ref")
        ? DOCUMENT.at(response.get("$ref").asText().substring(1))
        : response;
  }

  private static void validate(JsonNode schema, JsonObject value) {
    Validator validator = VALIDATORS.computeIfAbsent(schema, OpenApi::validator);
    OutputUnit result = validator.validate(value);
    assertThat(result.getValid()).as(() -> value + " breaks openapi.yaml: " + result).isTrue();
  }

  private static Validator validator(JsonNode schema) {
    String standalone =
        "{\"allOf\":[%s],\"$defs\":%s}".formatted(schema, DOCUMENT.at("/components/schemas"));
    return Validator.create(
        JsonSchema.of(new JsonObject(standalone.replace("#/components/schemas/", "#/$defs/"))),
        new JsonSchemaOptions()
            .setDraft(Draft.DRAFT202012)
            .setBaseUri("app://kindling")
            .setOutputFormat(OutputFormat.Basic));
  }

  private static JsonNode load() {
    try (InputStream file = OpenApi.class.getResourceAsStream("/openapi.yaml")) {
      return new YAMLMapper().readTree(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
