package kindling.store.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import kindling.photo.BlobStore;
import kindling.photo.BlobStoreContract;
import kindling.testing.Async;
import org.junit.jupiter.api.io.TempDir;

class FileBlobStoreTest implements BlobStoreContract {
  @TempDir Path root;

  @Override
  public BlobStore blobs() {
    return new FileBlobStore(Async.VERTX, root);
  }

  @Override
  public BlobStore broken() throws IOException {
    return new FileBlobStore(Async.VERTX, Files.createFile(root.resolve("not-a-folder")));
  }
}
