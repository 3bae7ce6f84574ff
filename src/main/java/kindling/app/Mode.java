package kindling.app;

import java.util.List;

/** Which stores a server runs on. */
enum Mode {
  SOLO,
  CLUSTER;

  // Left empty, each falls back to the data directory, which would give every pod its own.
  private static final List<String> SHARED_BY_PODS =
      List.of("database.url", "auth.secret", "photos.s3.url");

  static Mode read(SettingValues values) {
    Mode mode = values.get("mode").choice(Mode.class);
    List<String> missing =
        SHARED_BY_PODS.stream().filter(name -> values.get(name).text().isEmpty()).toList();
    if (mode == CLUSTER && !missing.isEmpty()) {
      throw values.get("mode").invalid("is cluster, which needs " + String.join(", ", missing));
    }
    return mode;
  }
}
