package kindling.photo;

import static kindling.photo.Markup.ascii;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import kindling.testing.Answer;
import kindling.testing.Api;
import kindling.testing.ApiTest;
import kindling.testing.Person;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Adding, ordering and deleting photos. */
class PhotoTest extends ApiTest {
  private final Person ann = town.person();

  @Test
  void othersSeeThePhotosInTheirOwnersOrder() {
    List<String> ids = IntStream.range(0, 3).mapToObj(this::add).toList();
    assertThat(ownIds()).isEqualTo(ids);
    List<String> order = List.of(ids.get(2), ids.get(0), ids.get(1));
    reorder(order).expect(204);
    town.awaitIndexed();

    JsonArray shown = town.person().cards(1).get(0).getJsonArray("photos");
    assertThat(shown).extracting(photo -> ((JsonObject) photo).getString("id")).isEqualTo(order);
    for (String link : List.of("url", "thumbnailUrl")) {
      Answer image = api.get(shown.getJsonObject(0).getString(link)).expect(200);
      assertThat(Pictures.decode(image.response().body()).getWidth()).isEqualTo(62);
    }
  }

  @Test
  void anOrderMustNameEachPhotoOnce() {
    String first = add(0);
    String second = add(1);
    for (List<String> ids :
        List.of(
            List.of(second),
            List.of(second, second),
            List.of(second, first, first),
            List.of(second, UUID.randomUUID().toString()),
            List.of(second, "nonsense"))) {
      reorder(ids).expectInvalid("ids");
    }
    assertThat(ownIds()).containsExactly(first, second);
  }

  @Test
  void aDeletedPhotoIsGoneEvenIfTheSameFileComesBack() {
    JsonObject photo = ann.upload(Pictures.jpeg(0)).expect(201).json();
    String path = "/v1/me/photos/" + photo.getString("id");
    town.person().api().delete(path).expectProblem(404, "not_found");
    assertThat(stored()).hasSize(2);

    ann.api().delete(path).expect(204);
    assertThat(stored()).isEmpty();
    ann.api().delete(path).expectProblem(404, "not_found");
    String again = add(0);
    assertThat(ownIds()).containsExactly(again);
    api.get(photo.getString("url")).expectProblem(404, "not_found");
    api.get(photo.getString("thumbnailUrl")).expectProblem(404, "not_found");
  }

  @Test
  void aRetriedUploadAddsNothing() {
    List<String> ids = Api.concurrently(Collections.nCopies(6, 0), this::add);
    assertThat(ids).containsOnly(add(0));
    assertThat(ownIds()).containsExactly(ids.get(0));
  }

  @Test
  void racingUploadsStopAtNineAndARetryOfOneStillSucceeds() {
    List<String> first = IntStream.range(0, 7).mapToObj(this::add).toList();
    List<Answer> answers =
        Api.concurrently(List.of(7, 8, 9, 10), n -> ann.upload(Pictures.jpeg(n)));
    assertThat(answers).extracting(Answer::status).containsExactlyInAnyOrder(201, 201, 409, 409);
    ann.upload(Pictures.jpeg(11)).expectProblem(409, "too_many_photos");
    assertThat(add(6)).isEqualTo(first.get(6));
    assertThat(ownIds()).hasSize(9);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "image/png",
        "application/x-www-form-urlencoded",
        "application/json",
        "multipart/form-data",
        "multipart/form-data; boundary=x",
        "image/jpeg; boundary=x",
        ";="
      })
  void theBytesCountAndNotTheirLabel(String type) {
    upload(type, Pictures.jpeg(0)).expect(201);
  }

  @Test
  void takesTheFileOfAForm() {
    String type = "multipart/form-data; boundary=\"b\"";
    byte[] field =
        ascii("--b\r\nContent-Disposition: form-data; name=\"caption\"\r\n\r\nHello\r\n");
    byte[] head =
        ascii("--b\r\nContent-Disposition: form-data; name=\"any\"; filename=\"../a\"\r\n\r\n");
    byte[] unfinished = Bytes.concat(field, head, Pictures.jpeg(0));

    upload(type, unfinished).expectInvalid("not a complete multipart form");
    upload(type, Bytes.concat(field, ascii("--b--\r\n"))).expectInvalid("no file");
    upload(type, ascii("--b\r\n" + "x".repeat(20_000))).expectInvalid("body");
    upload("multipart/form-data; boundary=" + "b".repeat(5000), field).expectInvalid("body");
    Answer added = upload(type, Bytes.concat(unfinished, ascii("\r\n--b--\r\n"))).expect(201);
    assertThat(added.json().getString("id")).isEqualTo(add(0));
  }

  @Test
  void refusesWhatIsNotAnImage() {
    api.post("/v1/me/photos", Pictures.jpeg(0)).expectProblem(401, "unauthorized");
    ann.upload(new byte[0]).expectInvalid("body");
    upload("image/jpeg", ascii("<svg onload='alert(1)'/>")).expectProblem(415, "unsupported_image");
    assertThat(ownIds()).isEmpty();
  }

  @Test
  void takesTwentyFiveMegabytesAndNoMore() {
    int limit = 25 * 1024 * 1024;
    ann.upload(Arrays.copyOf(Pictures.jpeg(0), limit)).expect(201);
    ann.upload(Arrays.copyOf(Pictures.jpeg(0), limit + 1)).expectProblem(413, "too_large");
    ann.upload(Arrays.copyOf(Pictures.jpeg(0), 2 * limit)).expectProblem(413, "too_large");
  }

  private String add(int number) {
    return ann.upload(Pictures.jpeg(number)).expect(201).json().getString("id");
  }

  private Answer upload(String type, byte[] body) {
    return ann.api().withHeader("content-type", type).post("/v1/me/photos", body);
  }

  private Answer reorder(List<String> ids) {
    return ann.api().put("/v1/me/photos/order", JsonObject.of("ids", ids));
  }

  private List<String> ownIds() {
    return ann.api().get("/v1/me").list("photos").stream()
        .map(photo -> photo.getString("id"))
        .toList();
  }

  private List<String> stored() {
    return SHARED.photosOf(ann);
  }
}
