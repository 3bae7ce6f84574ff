package kindling.photo;

import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import kindling.core.Signer;
import kindling.core.UserId;
import kindling.core.Uuids;
import kindling.profile.Photo;
import kindling.profile.PhotoLinks;

/**
 * Links that carry their own proof, since an image tag sends no token. A photo's link stays the
 * same for a period, so that caches work, and is good for one period more.
 */
public final class SignedLinks implements PhotoLinks {
  static final String PATH = "/v1/photos/";

  private final Signer signer;
  private final String prefix;
  private final long periodSeconds;
  private final Clock clock;

  /** An empty {@code baseUrl} gives links relative to this server. */
  public SignedLinks(String secret, String baseUrl, Duration period, Clock clock) {
    this.signer = new Signer(secret, "photo links");
    this.prefix = baseUrl + PATH;
    this.periodSeconds = period.toSeconds();
    this.clock = clock;
  }

  @Override
  public Linked link(UserId owner, Photo photo) {
    long now = clock.instant().getEpochSecond();
    // Each photo has its own phase, or every cached link would go cold in the same second.
    long periodStart = now - Math.floorMod(now + photo.id().hashCode(), periodSeconds);
    byte[] grant =
        Uuids.write(Long.BYTES, owner.uuid(), photo.id())
            .putLong(periodStart + 2 * periodSeconds)
            .array();
    String folder = prefix + signer.seal(grant) + "/";
    return new Linked(
        photo.id(),
        folder + Rendition.CARD.fileName(),
        folder + Rendition.THUMBNAIL.fileName(),
        photo.width(),
        photo.height());
  }

  /** Empty for a forged or expired link. */
  Optional<Grant> open(String link) {
    long now = clock.instant().getEpochSecond();
    return signer
        .open(link)
        .map(
            bytes ->
                new Grant(
                    new PhotoKey(UserId.of(Uuids.read(bytes)), Uuids.read(bytes)),
                    bytes.getLong() - now))
        .filter(grant -> grant.secondsLeft() > 0);
  }

  record Grant(PhotoKey photo, long secondsLeft) {}
}
