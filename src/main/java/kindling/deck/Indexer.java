package kindling.deck;

import io.vertx.core.Future;
import java.util.List;
import kindling.profile.Profile;
import kindling.profile.ProfileRules;

/** Keeps the geo index in step with profiles. */
public final class Indexer {
  private final GeoIndex index;
  private final ProfileRules rules;

  public Indexer(GeoIndex index, ProfileRules rules) {
    this.index = index;
    this.rules = rules;
  }

  public Future<Void> index(List<Profile> profiles) {
    return index.put(entriesOf(profiles, rules));
  }

  public static List<GeoIndex.Entry> entriesOf(List<Profile> profiles, ProfileRules rules) {
    return profiles.stream().map(profile -> entryOf(profile, rules)).toList();
  }

  private static GeoIndex.Entry entryOf(Profile profile, ProfileRules rules) {
    return new GeoIndex.Entry(
        profile.id(), profile.version(), profile.visibleListing(rules.minPhotos()));
  }
}
