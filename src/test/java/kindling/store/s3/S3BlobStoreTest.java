package kindling.store.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.UUID;
import kindling.core.Code;
import kindling.core.UserId;
import kindling.photo.BlobStore;
import kindling.photo.BlobStoreContract;
import kindling.photo.PhotoKey;
import kindling.photo.Pictures;
import kindling.photo.Rendition;
import kindling.testing.Async;
import kindling.testing.Person;
import kindling.testing.TestServer;
import kindling.testing.TestServices;
import kindling.testing.Town;
import kindling.tools.services.S3;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class S3BlobStoreTest implements BlobStoreContract {
  private static final S3.Endpoint SERVER = TestServices.s3();
  private static String url;

  @BeforeAll
  static void createBucket() throws IOException {
    url = SERVER.url().resolve("/" + SERVER.newBucket() + "/a/folder").toString();
  }

  @Override
  public BlobStore blobs() {
    return store(url, SERVER.secretKey());
  }

  @Override
  public BlobStore broken() {
    return store(url, "the wrong key");
  }

  @Test
  void aMissingBucketIsAnOutage() {
    BlobStore lost = store(SERVER.url().resolve("/no-such-bucket").toString(), SERVER.secretKey());
    assertThatThrownBy(() -> Async.get(lost.get(BlobStoreContract.newKey(), Rendition.CARD)))
        .hasFieldOrPropertyWithValue("code", Code.UNAVAILABLE);
  }

  @Test
  void aServerKeepsItsPhotosThere() {
    try (TestServer server =
        TestServer.with(
            "photos.s3.url", url,
            "photos.s3.accessKey", SERVER.accessKey(),
            "photos.s3.secretKey", SERVER.secretKey())) {
      Person ann = new Town(server.api()).person();
      JsonObject photo = ann.upload(Pictures.jpeg(0)).expect(201).json();
      PhotoKey key =
          new PhotoKey(
              UserId.of(UUID.fromString(ann.id())), UUID.fromString(photo.getString("id")));
      byte[] served = server.api().get(photo.getString("url")).expect(200).response().body();
      assertThat(Async.get(blobs().get(key, Rendition.CARD))).contains(Buffer.buffer(served));

      ann.api().delete("/v1/me/photos/" + key.id()).expect(204);
      assertThat(Async.get(blobs().get(key, Rendition.CARD))).isEmpty();
    }
  }

  private static BlobStore store(String url, String secretKey) {
    return new S3BlobStore(
        Async.VERTX, new S3BlobStore.Bucket(url, SERVER.region(), SERVER.accessKey(), secretKey));
  }
}
