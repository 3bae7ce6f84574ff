package kindling.store.elastic;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Comparator.comparingLong;
import static java.util.function.BinaryOperator.maxBy;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Lists;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import kindling.core.Futures;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.deck.GeoIndex.Entry;
import org.jspecify.annotations.Nullable;

/**
 * Applies entries to one index: advance the person's {@link Marker} by compare-and-set, write the
 * new listing, delete the former ones, and only then let the marker forget them. No listing is ever
 * written where its marker has not pointed, so whichever version comes later finds it, and a writer
 * may die or be overtaken at any step.
 */
final class IndexWriter {
  private static final int CHUNK = 500;
  private static final int MAX_ROUNDS = 20;
  private static final int CONFLICT = 409;

  /**
   * {@code revision} is what Elasticsearch last said of the marker, for the next compare-and-set.
   */
  private record Change(Entry entry, Marker marker, JsonObject revision) {}

  private record Action(String verb, JsonObject target, @Nullable JsonObject source) {}

  private final ElasticClient client;
  private final String alias;

  /** It takes an alias because a write to a wiped index's own name would create it anew. */
  IndexWriter(ElasticClient client, String alias) {
    this.client = client;
    this.alias = alias;
  }

  Future<Void> put(List<Entry> entries) {
    Map<UserId, Entry> latest =
        entries.stream()
            .collect(toMap(Entry::id, Function.identity(), maxBy(comparingLong(Entry::version))));
    Iterator<List<Entry>> chunks = Lists.partition(List.copyOf(latest.values()), CHUNK).iterator();
    return Futures.repeat(
        () -> chunks.hasNext() ? put(chunks.next(), MAX_ROUNDS).map(true) : succeededFuture(false));
  }

  private Future<Void> put(List<Entry> entries, int roundsLeft) {
    if (entries.isEmpty()) {
      return succeededFuture();
    }
    if (roundsLeft == 0) {
      return failedFuture(Refusal.overloaded());
    }
    List<Entry> raced = new ArrayList<>();
    return plan(entries)
        .compose(changes -> claim(changes, raced))
        .compose(this::apply)
        .compose(applied -> put(raced, roundsLeft - 1));
  }

  private Future<List<Change>> plan(List<Entry> entries) {
    JsonArray ids = new JsonArray(entries.stream().map(entry -> entry.id().toString()).toList());
    return client
        .send(HttpMethod.POST, "/" + alias + "/_mget", JsonObject.of("ids", ids))
        .map(
            answer -> {
              List<Change> changes = new ArrayList<>();
              for (int i = 0; i < entries.size(); i++) {
                Entry entry = entries.get(i);
                JsonObject stored = answer.getJsonArray("docs").getJsonObject(i);
                markerIn(stored)
                    .after(entry)
                    .ifPresent(next -> changes.add(new Change(entry, next, stored)));
              }
              return changes;
            });
  }

  private Marker markerIn(JsonObject stored) {
    if (stored.containsKey("error")) {
      throw client.failure(503, stored);
    }
    return stored.getBoolean("found")
        ? Marker.read(stored.getJsonObject("_source"))
        : Marker.ABSENT;
  }

  /** Returns the changes whose markers were advanced, and adds the others' entries to the list. */
  private Future<List<Change>> claim(List<Change> changes, List<Entry> raced) {
    return bulk(changes.stream().map(change -> setMarker(change, change.marker())))
        .map(
            results -> {
              List<Change> claimed = new ArrayList<>();
              for (int i = 0; i < changes.size(); i++) {
                Change change = changes.get(i);
                if (results.get(i).getInteger("status") == CONFLICT) {
                  raced.add(change.entry());
                } else {
                  claimed.add(new Change(change.entry(), change.marker(), results.get(i)));
                }
              }
              return claimed;
            });
  }

  // A conflict in any of these steps means that a repeat or a later version got there first.
  private Future<?> apply(List<Change> changes) {
    List<Change> moves =
        changes.stream().filter(change -> !change.marker().former().isEmpty()).toList();
    return bulk(changes.stream().flatMap(IndexWriter::writeListing))
        .compose(written -> bulk(moves.stream().flatMap(IndexWriter::deleteFormerListings)))
        .compose(
            deleted -> bulk(moves.stream().map(move -> setMarker(move, move.marker().settled()))));
  }

  private static Action setMarker(Change change, Marker marker) {
    JsonObject target = JsonObject.of("_id", change.entry().id().toString());
    JsonObject revision = change.revision();
    if (!revision.containsKey("_seq_no")) {
      return new Action("create", target, marker.toJson());
    }
    target.put("if_seq_no", revision.getLong("_seq_no"));
    target.put("if_primary_term", revision.getLong("_primary_term"));
    return new Action("index", target, marker.toJson());
  }

  private static Stream<Action> writeListing(Change change) {
    Entry entry = change.entry();
    return entry.listing().stream()
        .map(
            listing ->
                new Action(
                    "index",
                    listingIn(Geoshards.of(listing.place()), entry),
                    Documents.of(listing)));
  }

  private static Stream<Action> deleteFormerListings(Change change) {
    return change.marker().former().stream()
        .map(geoshard -> new Action("delete", listingIn(geoshard, change.entry()), null));
  }

  private static JsonObject listingIn(String geoshard, Entry entry) {
    return new JsonObject()
        .put("_id", entry.id() + "@" + geoshard)
        .put("routing", geoshard)
        .put("version", entry.version())
        .put("version_type", "external");
  }

  /** One result for each action, in order. Fails if any failed for another reason than conflict. */
  private Future<List<JsonObject>> bulk(Stream<Action> actions) {
    List<JsonObject> lines = new ArrayList<>();
    actions.forEachOrdered(
        action -> {
          lines.add(JsonObject.of(action.verb(), action.target()));
          if (action.source() != null) {
            lines.add(action.source());
          }
        });
    if (lines.isEmpty()) {
      return succeededFuture(List.of());
    }
    return client
        .sendLines("/" + alias + "/_bulk?require_alias=true", lines)
        .map(answer -> answer.getJsonArray("items").stream().map(this::resultOf).toList());
  }

  private JsonObject resultOf(Object item) {
    JsonObject result = (JsonObject) ((JsonObject) item).iterator().next().getValue();
    int status = result.getInteger("status");
    if (result.containsKey("error") && status != CONFLICT) {
      throw client.failure(status, result);
    }
    return result;
  }
}
