package kindling.photo;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;

import io.vertx.core.Future;
import java.time.Clock;
import java.util.List;
import java.util.UUID;
import kindling.api.Endpoint;
import kindling.api.Input;
import kindling.api.Reply;
import kindling.api.Request;
import kindling.core.Rate;
import kindling.core.RateLimiter;
import kindling.core.UserId;
import kindling.core.Uuids;
import kindling.profile.Photo;
import kindling.profile.PhotoLinks;

/** One's own photos. */
public final class PhotoRoutes {
  private final Photos photos;
  private final Intake intake;
  private final PhotoLinks links;
  private final RateLimiter limiter;
  private final Rate uploads;
  private final Clock clock;

  public PhotoRoutes(
      Photos photos,
      Intake intake,
      PhotoLinks links,
      RateLimiter limiter,
      Rate uploads,
      Clock clock) {
    this.photos = photos;
    this.intake = intake;
    this.links = links;
    this.limiter = limiter;
    this.uploads = uploads;
    this.clock = clock;
  }

  public List<Endpoint> endpoints() {
    return List.of(
        Endpoint.user(POST, "/v1/me/photos", this::upload).streamingBody(),
        Endpoint.user(PUT, "/v1/me/photos/order", this::reorder),
        Endpoint.user(DELETE, "/v1/me/photos/{photoId}", this::delete));
  }

  private Future<Reply> upload(Request request) {
    UserId owner = request.user();
    return limiter
        .require(uploads, owner, clock.instant())
        .compose(
            allowed -> intake.receive(owner, request.http(), prints -> photos.add(owner, prints)))
        .map(photo -> Reply.created(links.link(owner, photo)));
  }

  private Future<Reply> reorder(Request request) {
    List<UUID> ids =
        request.json("ids").get("ids").list(0, Photo.MAX_PER_PROFILE, PhotoRoutes::photoId);
    return photos.reorder(request.user(), ids).map(Reply.noContent());
  }

  private Future<Reply> delete(Request request) {
    PhotoKey photo = new PhotoKey(request.user(), request.path("photoId").idOf("photo"));
    return photos.delete(photo).map(Reply.noContent());
  }

  private static UUID photoId(Input id) {
    return Uuids.parse(id.text()).orElseThrow(() -> id.invalid("is not a photo id"));
  }
}
