package kindling.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.awt.image.Raster;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import kindling.photo.Pictures;
import kindling.profile.Photo;
import kindling.testing.Api;
import kindling.testing.Person;
import kindling.testing.TestServer;
import org.junit.jupiter.api.Test;

class IllustrationTest {
  @Test
  void picturesVaryButNeverChange() {
    Random random = new Random(3);
    Set<Integer> portraits = new HashSet<>();
    for (int person = 0; person < 12; person++) {
      String gender = List.of("woman", "man", "agender").get(person % 3);
      List<Photo> album = Illustration.album(gender, 20 + 4 * person, random.nextLong());
      List<Integer> pictures = album.stream().map(IllustrationTest::digest).toList();
      assertThat(pictures).doesNotHaveDuplicates().startsWith(digest(album.get(0)));
      portraits.add(pictures.get(0));
    }
    assertThat(portraits).hasSize(12);
  }

  @Test
  void residentsAndNewcomersHavePicturesThatTakeNoDisk() {
    try (TestServer server = TestServer.demo()) {
      Api api = server.api();
      Person newcomer = new Person(api, api.post("/v1/demo/couple", null).list("people").get(0));
      JsonObject resident = api.get("/v1/demo/people").list("people").get(0);
      for (JsonObject person : List.of(resident, newcomer.api().get("/v1/me").json())) {
        assertThat(person.getJsonArray("photos")).hasSize(3);
        JsonObject photo = person.getJsonArray("photos").getJsonObject(0);
        assertThat(widthAt(api, photo.getString("url"))).isEqualTo(photo.getInteger("width"));
        assertThat(widthAt(api, photo.getString("thumbnailUrl"))).isEqualTo(300);
      }
      assertThat(server.dataDir().resolve("photos")).isEmptyDirectory();

      String uploaded = newcomer.upload(Pictures.jpeg(0)).expect(201).json().getString("url");
      assertThat(widthAt(api, uploaded)).isEqualTo(60);
    }
  }

  private static int widthAt(Api api, String url) {
    return Pictures.decode(api.get(url).expect(200).response().body()).getWidth();
  }

  private static int digest(Photo photo) {
    Raster drawn = Illustration.of(photo.id()).orElseThrow().draw().getRaster();
    return Arrays.hashCode(
        (int[]) drawn.getDataElements(0, 0, photo.width(), photo.height(), null));
  }
}
