package kindling.photo;

import static io.vertx.core.Future.failedFuture;
import static kindling.testing.Async.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.HashCode;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import kindling.core.UserId;
import kindling.profile.Photo;
import kindling.profile.Profiles;
import kindling.store.files.FileBlobStore;
import kindling.store.postgres.Database;
import kindling.store.postgres.PgPhotoJournal;
import kindling.store.postgres.PgProfileStore;
import kindling.testing.Async;
import kindling.testing.Scratch;
import kindling.testing.TestClock;
import kindling.testing.TestPostgres;
import org.junit.jupiter.api.Test;

/** Uploads and deletions that stop half way, on real stores. */
class SweepTest {
  private static final Database DATABASE = TestPostgres.newDatabase();

  private final Path folder = Scratch.directory();
  private final TestClock clock = new TestClock();
  private final Profiles profiles = new Profiles(new PgProfileStore(DATABASE), clock);
  private final PhotoJournal journal = new PgPhotoJournal(DATABASE);
  private final BlobStore files = new FileBlobStore(Async.VERTX, folder);
  private final Photos photos = photosIn(files);
  private final Photos dying = photosIn(new Dying());
  private final UserId owner = UserId.random();

  /** Stops as a killed process would: after it writes a file, and before it deletes one. */
  private final class Dying implements BlobStore {
    @Override
    public Future<Void> put(PhotoKey photo, Rendition rendition, Buffer jpeg) {
      return files.put(photo, rendition, jpeg).compose(written -> failedFuture("killed"));
    }

    @Override
    public Future<Optional<Buffer>> get(PhotoKey photo, Rendition rendition) {
      return files.get(photo, rendition);
    }

    @Override
    public Future<Void> delete(PhotoKey photo) {
      return failedFuture("killed");
    }
  }

  @Test
  void removesTheFilesOfUploadsThatNeverReachedTheProfile() {
    for (int i = 0; i < 25; i++) {
      assertThatThrownBy(() -> get(dying.add(owner, prints()))).hasMessage("killed");
    }
    Photo retried = get(photos.add(owner, prints()));
    get(photos.sweep());
    assertThat(PhotoFiles.in(folder)).as("they might still be under way").hasSize(26);

    sweepLater();
    assertThat(PhotoFiles.in(folder)).singleElement().asString().contains(retried.id().toString());
  }

  @Test
  void finishesADeletionAndSparesALaterCopy() {
    PhotoKey first = new PhotoKey(owner, get(photos.add(owner, prints())).id());
    sweepLater();
    get(dying.delete(first));
    assertThatThrownBy(() -> get(photos.requireListed(first))).hasMessage("no such photo");
    Photo copy = get(photos.add(owner, prints()));
    assertThat(PhotoFiles.in(folder)).hasSize(2);

    sweepLater();
    assertThat(PhotoFiles.in(folder)).singleElement().asString().contains(copy.id().toString());
  }

  @Test
  void triesAgainAfterAFailedSweep() {
    assertThatThrownBy(() -> get(dying.add(owner, prints()))).hasMessage("killed");
    clock.skip(Duration.ofHours(2));
    assertThatThrownBy(() -> get(dying.sweep())).hasMessage("killed");

    sweepLater();
    assertThat(PhotoFiles.in(folder)).isEmpty();
  }

  private void sweepLater() {
    clock.skip(Duration.ofHours(2));
    get(photos.sweep());
    assertThat(get(journal.notedBefore(clock.instant(), 100)))
        .noneMatch(entry -> entry.photo().owner().equals(owner));
  }

  private Photos photosIn(BlobStore blobs) {
    return new Photos(profiles, blobs, journal, "secret", clock);
  }

  private static Prints prints() {
    return new Prints(HashCode.fromInt(1), 3, 4, Map.of(Rendition.CARD, Buffer.buffer("jpeg")));
  }
}
