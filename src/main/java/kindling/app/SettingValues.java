package kindling.app;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.common.base.CaseFormat;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import kindling.core.StartupException;

/**
 * Settings by dotted name: the defaults, overlaid by files, variables and options in that order.
 * The defaults file is the list of names that exist.
 */
public final class SettingValues {
  private static final String PREFIX = "KINDLING_";
  private static final ObjectMapper YAML =
      YAMLMapper.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  private final Map<String, Setting> settings = new LinkedHashMap<>();

  private SettingValues() {}

  public static SettingValues defaults() {
    SettingValues values = new SettingValues();
    try (InputStream file =
        Resources.getResource(SettingValues.class, "/kindling.yaml").openStream()) {
      flatten(
          "",
          YAML.readTree(file),
          (name, value) -> values.settings.put(name, new Setting(name, value, "the defaults")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return values;
  }

  public SettingValues withFile(Path file) {
    try (InputStream in = Files.newInputStream(file);
        var documents = YAML.readerFor(JsonNode.class).<JsonNode>readValues(in)) {
      for (JsonNode document : documents.readAll()) {
        flatten("", document, (name, value) -> put(name, value, file.toString()));
      }
    } catch (JsonProcessingException e) {
      // The parser's own message quotes the line, which may hold a password.
      String where = e.getLocation() == null ? "" : " near line " + e.getLocation().getLineNr();
      boolean repeated = e.getOriginalMessage().startsWith("Duplicate");
      throw new StartupException(
          file
              + " is not valid YAML in UTF-8"
              + where
              + (repeated ? ": " + e.getOriginalMessage() : "; look for tabs and unclosed quotes"));
    } catch (IOException e) {
      throw new StartupException(
          "cannot read the settings file " + file + " (" + e.getClass().getSimpleName() + ")");
    }
    return this;
  }

  public SettingValues withEnvironment(Map<String, String> environment) {
    Map<String, String> nameByVariable =
        settings.keySet().stream().collect(toMap(SettingValues::variableOf, name -> name));
    environment.forEach(
        (variable, value) -> {
          if (variable.startsWith(PREFIX)) {
            with(nameByVariable.getOrDefault(variable, variable), value, variable);
          }
        });
    return this;
  }

  public SettingValues with(String name, String value, String origin) {
    put(name, TextNode.valueOf(value), origin);
    return this;
  }

  Setting get(String name) {
    return requireNonNull(settings.get(name), name);
  }

  Set<String> names() {
    return settings.keySet();
  }

  static String variableOf(String name) {
    return PREFIX + CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, name.replace('.', '_'));
  }

  private void put(String name, JsonNode value, String origin) {
    if (settings.containsKey(name)) {
      settings.put(name, new Setting(name, value, origin));
    } else if (!(value.isNull() || value.isObject()) || !isSection(name)) {
      String what = name.isEmpty() ? "the content" : name;
      throw new StartupException(
          what
              + (origin.equals(name) ? "" : " in " + origin)
              + (isSection(name)
                  ? " must hold settings, each as name, colon, plain space, value"
                  : " is not a setting"));
    }
  }

  // A section whose settings are all commented out reads as null.
  private boolean isSection(String name) {
    return name.isEmpty()
        || settings.keySet().stream().anyMatch(known -> known.startsWith(name + "."));
  }

  private static void flatten(String name, JsonNode node, BiConsumer<String, JsonNode> leaf) {
    if (node.isObject() && !node.isEmpty()) {
      String prefix = name.isEmpty() ? "" : name + ".";
      node.properties().forEach(child -> flatten(prefix + child.getKey(), child.getValue(), leaf));
    } else {
      leaf.accept(name, node);
    }
  }
}
