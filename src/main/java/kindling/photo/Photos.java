package kindling.photo;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import kindling.core.Code;
import kindling.core.Futures;
import kindling.core.Refusal;
import kindling.core.Signer;
import kindling.core.UserId;
import kindling.profile.Photo;
import kindling.profile.Profile;
import kindling.profile.Profiles;

/**
 * Adds, orders and deletes photos. A photo exists while its owner's profile lists it: files are
 * written before it is listed and deleted after, and {@link #sweep} finishes what a crash cut
 * short.
 */
public final class Photos {
  // Far longer than any upload or deletion can take, so the sweep never races a live one.
  private static final Duration SETTLING_TIME = Duration.ofHours(1);
  private static final int SWEEP_STEP = 20;

  private final Profiles profiles;
  private final BlobStore blobs;
  private final PhotoJournal journal;
  private final Signer fingerprints;
  private final Clock clock;
  private final SecureRandom random = new SecureRandom();

  public Photos(
      Profiles profiles, BlobStore blobs, PhotoJournal journal, String secret, Clock clock) {
    this.profiles = profiles;
    this.blobs = blobs;
    this.journal = journal;
    this.fingerprints = new Signer(secret, "photo fingerprints");
    this.clock = clock;
  }

  /**
   * Adds a photo at the end, unless the profile already has one made from the same file.
   *
   * <p>Half of the id is a fingerprint of that file, by which a retry is known. The other half is
   * random, so a deleted photo's links and pending clean-up never apply to a later copy.
   */
  Future<Photo> add(UserId owner, Prints prints) {
    UUID id =
        new UUID(fingerprints.sign(owner + " " + prints.source()).asLong(), random.nextLong());
    Photo photo = new Photo(id, prints.width(), prints.height());
    return profiles
        .find(owner)
        .compose(
            profile ->
                with(photo, profile).equals(profile)
                    ? succeededFuture(profile)
                    : store(new PhotoKey(owner, id), prints)
                        .compose(stored -> profiles.update(owner, latest -> with(photo, latest))))
        .map(profile -> twinOf(photo, profile).orElseThrow());
  }

  Future<?> reorder(UserId owner, List<UUID> ids) {
    return profiles.update(
        owner,
        profile -> {
          List<Photo> ordered =
              profile.photos().stream()
                  .sorted(Comparator.comparing(photo -> ids.indexOf(photo.id())))
                  .toList();
          if (!ordered.stream().map(Photo::id).toList().equals(ids)) {
            throw Refusal.invalid("ids", "must list each of your photos once");
          }
          return profile.withPhotos(ordered);
        });
  }

  /** Once the profile is saved the photo is gone, even if its files have to wait for the sweep. */
  public Future<Void> delete(PhotoKey photo) {
    return requireListed(photo)
        .compose(listed -> note(photo))
        .compose(noted -> profiles.update(photo.owner(), profile -> without(photo, profile)))
        .compose(saved -> blobs.delete(photo).otherwiseEmpty());
  }

  Future<Void> requireListed(PhotoKey photo) {
    return isListed(photo)
        .compose(listed -> listed ? succeededFuture() : failedFuture(Refusal.notFound("photo")));
  }

  /** The file of a photo that {@link #requireListed} has passed. */
  Future<Buffer> read(PhotoKey photo, Rendition rendition) {
    return blobs
        .get(photo, rendition)
        .map(jpeg -> jpeg.orElseThrow(() -> Refusal.notFound("photo")));
  }

  /** Deletes the files of noted photos that no profile lists. Any number of pods may run it. */
  public Future<Void> sweep() {
    return Futures.repeat(
        () ->
            journal
                .notedBefore(clock.instant().minus(SETTLING_TIME), SWEEP_STEP)
                .compose(entries -> Futures.all(entries, this::settle))
                .map(settled -> settled.size() == SWEEP_STEP));
  }

  private Future<Void> settle(PhotoJournal.Entry entry) {
    return isListed(entry.photo())
        .compose(listed -> listed ? succeededFuture() : blobs.delete(entry.photo()))
        .compose(settled -> journal.forget(entry));
  }

  private Future<?> store(PhotoKey photo, Prints prints) {
    return note(photo)
        .compose(
            noted ->
                Futures.all(
                    prints.jpegs().entrySet(),
                    jpeg -> blobs.put(photo, jpeg.getKey(), jpeg.getValue())));
  }

  private Future<Void> note(PhotoKey photo) {
    return journal.note(new PhotoJournal.Entry(photo, clock.instant()));
  }

  private Future<Boolean> isListed(PhotoKey photo) {
    return profiles.find(photo.owner()).map(photo::isIn);
  }

  private static Profile with(Photo photo, Profile profile) {
    if (twinOf(photo, profile).isPresent()) {
      return profile;
    }
    if (profile.photos().size() >= Photo.MAX_PER_PROFILE) {
      throw new Refusal(
          Code.TOO_MANY_PHOTOS,
          "a profile holds " + Photo.MAX_PER_PROFILE + " photos at most; delete one first");
    }
    return profile.withPhotos(Stream.concat(profile.photos().stream(), Stream.of(photo)).toList());
  }

  private static Profile without(PhotoKey gone, Profile profile) {
    return profile.withPhotos(
        profile.photos().stream().filter(photo -> !photo.id().equals(gone.id())).toList());
  }

  private static Optional<Photo> twinOf(Photo photo, Profile profile) {
    return profile.photos().stream()
        .filter(other -> other.id().getMostSignificantBits() == photo.id().getMostSignificantBits())
        .findFirst();
  }
}
