package kindling.demo;

import static io.vertx.core.Future.succeededFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import java.util.Optional;
import kindling.photo.BlobStore;
import kindling.photo.PhotoKey;
import kindling.photo.Rendition;

/** A photo store that also holds the demo's illustrations, by drawing them when asked. */
public final class Gallery implements BlobStore {
  private static final long CACHE_BYTES = 16 * 1024 * 1024;

  private record Print(Illustration picture, Rendition rendition) {}

  private final BlobStore uploads;
  private final WorkerExecutor easels;
  private final Cache<Print, byte[]> recent =
      Caffeine.newBuilder()
          .maximumWeight(CACHE_BYTES)
          .<Print, byte[]>weigher((print, jpeg) -> jpeg.length)
          .build();

  public Gallery(Vertx vertx, BlobStore uploads) {
    this.uploads = uploads;
    this.easels = vertx.createSharedWorkerExecutor("gallery", 2);
  }

  @Override
  public Future<Optional<Buffer>> get(PhotoKey photo, Rendition rendition) {
    return Illustration.of(photo.id())
        .map(picture -> jpegOf(new Print(picture, rendition)).map(Buffer::buffer).map(Optional::of))
        .orElseGet(() -> uploads.get(photo, rendition));
  }

  @Override
  public Future<Void> put(PhotoKey photo, Rendition rendition, Buffer jpeg) {
    return uploads.put(photo, rendition, jpeg);
  }

  @Override
  public Future<Void> delete(PhotoKey photo) {
    return uploads.delete(photo);
  }

  private Future<byte[]> jpegOf(Print print) {
    byte[] cached = recent.getIfPresent(print);
    return cached != null
        ? succeededFuture(cached)
        : easels
            .executeBlocking(() -> print.rendition().print(print.picture().draw()), false)
            .onSuccess(jpeg -> recent.put(print, jpeg));
  }
}
