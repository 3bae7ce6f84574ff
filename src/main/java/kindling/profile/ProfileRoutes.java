package kindling.profile;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.PATCH;
import static io.vertx.core.http.HttpMethod.PUT;

import io.vertx.core.Future;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import kindling.api.Endpoint;
import kindling.api.Reply;
import kindling.api.Request;
import kindling.core.UserId;
import org.jspecify.annotations.Nullable;

/** One's own profile. */
public final class ProfileRoutes {
  private final Profiles profiles;
  private final ProfileReader reader;
  private final ProfileRules rules;
  private final PhotoLinks photoLinks;

  public ProfileRoutes(
      Profiles profiles, ProfileReader reader, ProfileRules rules, PhotoLinks photoLinks) {
    this.profiles = profiles;
    this.reader = reader;
    this.rules = rules;
    this.photoLinks = photoLinks;
  }

  public List<Endpoint> endpoints() {
    return List.of(
        Endpoint.user(GET, "/v1/me", request -> profiles.find(request.user()).map(this::show)),
        Endpoint.user(PATCH, "/v1/me", this::edit),
        Endpoint.user(PUT, "/v1/me/location", this::move));
  }

  private Future<Reply> edit(Request request) {
    ProfileEdit edit = reader.edit(request.json(ProfileReader.fieldsAnd()));
    return profiles.update(request.user(), edit).map(this::show);
  }

  private Future<Reply> move(Request request) {
    Place place = ProfileReader.place(request.json("lat", "lon"));
    return profiles.update(request.user(), ProfileEdit.moveTo(place)).map(Reply.noContent());
  }

  private Reply show(Profile profile) {
    List<String> missing = new ArrayList<>(profile.missing());
    if (profile.photos().size() < rules.minPhotos()) {
      missing.add("photos");
    }
    Place place = profile.place();
    return Reply.ok(
        new OwnProfile(
            profile.id(),
            profile.name(),
            profile.birthDate(),
            profile.gender(),
            profile.bio(),
            profile.paused(),
            place == null ? null : place.centre(),
            profile.preferences(),
            photoLinks.linkAll(profile),
            missing));
  }

  record OwnProfile(
      UserId userId,
      @Nullable String name,
      @Nullable LocalDate birthDate,
      @Nullable String gender,
      String bio,
      boolean paused,
      Place.@Nullable Coordinates location,
      Preferences preferences,
      List<PhotoLinks.Linked> photos,
      List<String> missing) {}
}
