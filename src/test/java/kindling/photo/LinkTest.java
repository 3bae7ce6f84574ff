package kindling.photo;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import kindling.core.UserId;
import kindling.profile.Photo;
import kindling.testing.Answer;
import kindling.testing.Api;
import kindling.testing.ApiTest;
import kindling.testing.Person;
import kindling.testing.TestClock;
import kindling.testing.TestServer;
import kindling.testing.Town;
import org.junit.jupiter.api.Test;

/** The links that photos are served by. */
class LinkTest extends ApiTest {
  @Test
  void aLinkStaysTheSameForAPeriodAndWorksForAnother() {
    TestClock clock = new TestClock();
    SignedLinks links = new SignedLinks("secret", "", Duration.ofHours(12), clock);
    UserId owner = UserId.random();
    Photo photo = new Photo(UUID.randomUUID(), 3, 4);
    Set<String> seen = new HashSet<>();
    for (int hour = 0; hour < 48; hour++) {
      String link = Splitter.on('/').splitToList(links.link(owner, photo).url()).get(3);
      seen.add(link);
      assertThat(links.open(link).orElseThrow().secondsLeft())
          .isBetween(12 * 3600L - 60, 24 * 3600L);
      clock.skip(Duration.ofHours(1));
    }
    assertThat(seen).hasSizeBetween(4, 5);
  }

  @Test
  void anAlteredLinkGivesNothing() {
    String url = town.person().upload(Pictures.jpeg(0)).expect(201).json().getString("url");
    for (int at = SignedLinks.PATH.length(); at < url.length(); at += 5) {
      String altered =
          url.substring(0, at) + (url.charAt(at) == 'A' ? 'B' : 'A') + url.substring(at + 1);
      api.get(altered).expectProblem(404, "not_found");
    }
  }

  @Test
  void aCacheMayKeepAPhotoAndLearnsOfItsDeletion() {
    Person ann = town.person();
    JsonObject photo = ann.upload(Pictures.jpeg(0)).expect(201).json();
    Answer image = api.get(photo.getString("url")).expect(200);
    assertThat(image.header("cache-control")).matches("public, max-age=\\d{5}, s-maxage=3600");
    Api cache = api.withHeader("if-none-match", image.header("etag"));
    cache.get(photo.getString("url")).expect(304);

    ann.api().delete("/v1/me/photos/" + photo.getString("id")).expect(204);
    assertThat(cache.get(photo.getString("url")).expect(404).header("cache-control"))
        .isEqualTo("no-store");
  }

  @Test
  void linksLeadThroughTheCdnSurviveARestartAndExpire() {
    String cdn = "https://cdn.example.com/app";
    try (TestServer server = TestServer.with("photos.baseUrl", cdn + "/")) {
      Api origin = server.api();
      String url = new Town(origin).person().upload(Pictures.jpeg(0)).json().getString("url");
      assertThat(url).startsWith(cdn + "/v1/photos/");
      assertThat(origin.unchecked("GET", "/", null).header("content-security-policy"))
          .contains("blob: https://cdn.example.com;");

      server.restart();
      origin.get(url.substring(cdn.length())).expect(200);
      server.clock().skip(Duration.ofHours(24));
      origin.get(url.substring(cdn.length())).expectProblem(404, "not_found");
    }
  }
}
