package kindling.store.elastic;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;

import io.vertx.core.Future;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * The indexes behind one name. Aliases, which change atomically, give each its role: the name
 * itself is on the one that is complete, and {@code NAME.next} on the one being built.
 */
final class Catalog {
  enum Role {
    SERVING,
    BUILDING,
    RETIRED
  }

  record Index(String name, Role role) {
    /** The alias that writes go through. */
    String feed() {
      return name + ".feed";
    }
  }

  private final ElasticClient client;
  private final IndexLayout layout;
  private final String next;
  private final String listingPath;
  private final Pattern ours;

  Catalog(ElasticClient client, IndexLayout layout) {
    this.client = client;
    this.layout = layout;
    this.next = layout.name() + ".next";
    this.listingPath = "/" + layout.name() + ".*/_alias";
    // A versioned delete that races a wipe leaves an empty index with a feed's name.
    this.ours = Pattern.compile(Pattern.quote(layout.name()) + "\\.[0-9a-f-]{36}(\\.feed)?");
  }

  Future<List<Index>> list() {
    return client.send(GET, listingPath, null).map(this::read);
  }

  /** The same, as the check of whether Elasticsearch is up. */
  Future<List<Index>> probe() {
    return client.probe(listingPath).map(this::read);
  }

  Index nameNext() {
    return new Index(layout.name() + "." + UUID.randomUUID(), Role.BUILDING);
  }

  /** Only one can be built at a time, because an alias can have only one write index. */
  Future<Void> create(Index index) {
    JsonObject aliases =
        JsonObject.of(next, JsonObject.of("is_write_index", true), index.feed(), JsonObject.of());
    return client
        .send(PUT, "/" + index.name(), Documents.definition(layout).put("aliases", aliases))
        // Unacknowledged, some node may still be telling writers that it does not exist.
        .compose(
            answer ->
                answer.getBoolean("acknowledged")
                    ? succeededFuture()
                    : failedFuture(ElasticClient.unavailable()));
  }

  /** Swaps it in, unless it was given up meanwhile. */
  Future<Void> publish(Index built) {
    return client
        .send(POST, "/" + built.name() + "/_refresh", null)
        .compose(refreshed -> list())
        .compose(
            indexes -> {
              JsonArray actions = JsonArray.of(remove(built, next));
              indexes.stream()
                  .filter(index -> index.role() == Role.SERVING)
                  .forEach(old -> actions.add(remove(old, layout.name())));
              return change(actions.add(JsonObject.of("add", alias(built, layout.name()))));
            });
  }

  /** Deletes it, unless it was published meanwhile. */
  Future<Void> discard(Index index) {
    Future<Void> retired =
        index.role() == Role.BUILDING
            ? change(JsonArray.of(remove(index, next)))
            : succeededFuture();
    return retired
        .compose(done -> client.send(DELETE, "/" + index.name() + "?ignore_unavailable=true", null))
        .mapEmpty();
  }

  /** A builder's sign of life. */
  Future<Void> touch(Index index) {
    return client
        .send(PUT, "/" + index.feed() + "/_doc/builder?require_alias=true", JsonObject.of())
        .mapEmpty();
  }

  /** How many signs of life its builder has given; zero if that cannot be read. */
  Future<Long> touches(Index index) {
    return client
        .send(POST, "/" + index.name() + "/_mget", JsonObject.of("ids", JsonArray.of("builder")))
        .map(answer -> answer.getJsonArray("docs").getJsonObject(0).getLong("_version", 0L));
  }

  private Future<Void> change(JsonArray actions) {
    return client.send(POST, "/_aliases", JsonObject.of("actions", actions)).mapEmpty();
  }

  private static JsonObject remove(Index index, String alias) {
    return JsonObject.of("remove", alias(index, alias).put("must_exist", true));
  }

  private static JsonObject alias(Index index, String alias) {
    return JsonObject.of("index", index.name(), "alias", alias);
  }

  private List<Index> read(JsonObject listing) {
    return listing.fieldNames().stream()
        .filter(ours.asMatchPredicate())
        .map(name -> new Index(name, roleOf(listing.getJsonObject(name).getJsonObject("aliases"))))
        .toList();
  }

  private Role roleOf(JsonObject aliases) {
    if (aliases.containsKey(layout.name())) {
      return Role.SERVING;
    }
    return aliases.containsKey(next) ? Role.BUILDING : Role.RETIRED;
  }
}
