package kindling.photo;

import static kindling.testing.Async.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import kindling.core.Code;
import kindling.core.UserId;
import kindling.testing.Async;
import org.junit.jupiter.api.Test;

/** What every {@link BlobStore} must do. */
public interface BlobStoreContract {
  /** A new client of the same storage at each call. */
  BlobStore blobs();

  /** A store whose storage is out of order. */
  BlobStore broken() throws IOException;

  static PhotoKey newKey() {
    return new PhotoKey(UserId.random(), UUID.randomUUID());
  }

  @Test
  default void givesBackTheBytesOfEachRendition() {
    PhotoKey photo = newKey();
    byte[] bytes = new byte[700_000];
    new Random(1).nextBytes(bytes);
    get(blobs().put(photo, Rendition.CARD, Buffer.buffer(bytes)));
    assertThat(get(blobs().get(photo, Rendition.THUMBNAIL))).isEmpty();
    get(blobs().put(photo, Rendition.THUMBNAIL, Buffer.buffer("small")));

    assertThat(get(blobs().get(photo, Rendition.CARD))).contains(Buffer.buffer(bytes));
    assertThat(get(blobs().get(photo, Rendition.THUMBNAIL))).contains(Buffer.buffer("small"));
  }

  @Test
  default void deletesEveryRenditionOfOnePhotoAndNoOther() {
    PhotoKey gone = newKey();
    PhotoKey kept = new PhotoKey(gone.owner(), UUID.randomUUID());
    for (Rendition rendition : Rendition.values()) {
      get(blobs().put(gone, rendition, Buffer.buffer("gone")));
      get(blobs().put(kept, rendition, Buffer.buffer("kept")));
    }
    get(blobs().delete(gone));

    for (Rendition rendition : Rendition.values()) {
      assertThat(get(blobs().get(gone, rendition))).isEmpty();
      assertThat(get(blobs().get(kept, rendition))).contains(Buffer.buffer("kept"));
    }
  }

  @Test
  default void everyCallCanBeRepeatedOrRaced() {
    PhotoKey photo = newKey();
    BlobStore blobs = blobs();
    get(blobs.delete(photo));
    Async.race(8, i -> blobs.put(photo, Rendition.CARD, Buffer.buffer("same")));
    assertThat(get(blobs.get(photo, Rendition.CARD))).contains(Buffer.buffer("same"));
    Async.race(8, i -> blobs.delete(photo));
    assertThat(get(blobs.get(photo, Rendition.CARD))).isEmpty();
  }

  @Test
  default void anOutageIsNeverTakenForAMissingPhoto() throws IOException {
    BlobStore broken = broken();
    for (Future<?> call :
        List.of(
            broken.put(newKey(), Rendition.CARD, Buffer.buffer("lost")),
            broken.get(newKey(), Rendition.CARD),
            broken.delete(newKey()))) {
      assertThatThrownBy(() -> get(call)).hasFieldOrPropertyWithValue("code", Code.UNAVAILABLE);
    }
  }
}
