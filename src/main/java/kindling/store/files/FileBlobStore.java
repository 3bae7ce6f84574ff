package kindling.store.files;

import static io.vertx.core.Future.failedFuture;
import static java.util.Objects.requireNonNull;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import kindling.core.Refusal;
import kindling.photo.BlobStore;
import kindling.photo.PhotoKey;
import kindling.photo.Rendition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Files spread over 4,096 folders by owner, so that no folder grows huge. */
public final class FileBlobStore implements BlobStore {
  private static final Logger LOG = LoggerFactory.getLogger(FileBlobStore.class);

  private final Vertx vertx;
  private final Path root;

  public FileBlobStore(Vertx vertx, Path root) {
    this.vertx = vertx;
    this.root = root;
  }

  @Override
  public Future<Void> put(PhotoKey photo, Rendition rendition, Buffer jpeg) {
    Path file = fileOf(photo, rendition);
    return onDisk(
        () -> {
          Files.createDirectories(file.getParent());
          Files.write(file, jpeg.getBytes());
          // A new file or folder is durable only once the folder that names it is.
          for (Path at = file; at != null && at.startsWith(root); at = at.getParent()) {
            sync(at);
          }
          return null;
        });
  }

  @Override
  public Future<Optional<Buffer>> get(PhotoKey photo, Rendition rendition) {
    return onDisk(
        () -> {
          try {
            return Optional.of(Buffer.buffer(Files.readAllBytes(fileOf(photo, rendition))));
          } catch (NoSuchFileException absent) {
            return Optional.empty();
          }
        });
  }

  @Override
  public Future<Void> delete(PhotoKey photo) {
    return onDisk(
        () -> {
          for (Rendition rendition : Rendition.values()) {
            Path file = fileOf(photo, rendition);
            if (Files.deleteIfExists(file)) {
              sync(requireNonNull(file.getParent()));
            }
          }
          return null;
        });
  }

  private Path fileOf(PhotoKey photo, Rendition rendition) {
    String path = photo.path(rendition);
    return root.resolve(path.substring(0, 3)).resolve(path.replace('/', '-'));
  }

  private static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }

  private <T> Future<T> onDisk(Callable<T> work) {
    return vertx
        .executeBlocking(work, false)
        .recover(
            failure -> {
              LOG.warn("The photo folder failed: {}", failure.toString());
              return failedFuture(Refusal.unavailable("the photo store"));
            });
  }
}
