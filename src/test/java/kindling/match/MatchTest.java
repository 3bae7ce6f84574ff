package kindling.match;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import kindling.testing.Answer;
import kindling.testing.Api;
import kindling.testing.ApiTest;
import kindling.testing.Person;
import kindling.testing.TestSocket;
import kindling.testing.Town;
import org.junit.jupiter.api.Test;

class MatchTest extends ApiTest {
  @Test
  void aMutualLikeIsPushedToEveryDeviceOfBoth() {
    Person ann = town.person("name", "Ann");
    Person bob = town.person("name", "Bob");
    try (TestSocket phone = ann.connect();
        TestSocket tablet = ann.signInAgain().connect();
        TestSocket bobs = bob.connect()) {
      assertThat(ann.like(bob)).isNull();
      assertThat(bobs.pending()).isEmpty();
      JsonObject match = bob.like(ann);

      assertThat(match.getJsonObject("user").getString("name")).isEqualTo("Ann");
      assertThat(bobs.next("match").getJsonObject("match")).isEqualTo(match);
      assertThat(phone.next("match").getJsonObject("match")).isEqualTo(ann.matches().get(0));
      assertThat(tablet.next("match").getJsonObject("match").getString("id"))
          .isEqualTo(match.getString("id"));
    }
  }

  @Test
  void aThousandPairsLikingAtOnceWithDoubleTapsMakeAThousandMatches() {
    List<List<Person>> pairs = Lists.partition(town.people(2000), 2);
    List<List<Person>> taps =
        pairs.stream()
            .flatMap(pair -> Stream.of(pair, Lists.reverse(pair), pair, Lists.reverse(pair)))
            .toList();

    List<JsonObject> answers = Api.concurrently(taps, tap -> tap.get(0).like(tap.get(1)));

    List<List<JsonObject>> lists =
        Api.concurrently(Lists.newArrayList(Iterables.concat(pairs)), Person::matches);
    assertThat(lists).allMatch(list -> list.size() == 1);
    Set<String> listed = lists.stream().map(list -> list.get(0).getString("id")).collect(toSet());
    assertThat(listed).hasSize(1000);
    // Each was made by a request, not left to the reconciler.
    assertThat(
            answers.stream()
                .filter(Objects::nonNull)
                .map(match -> match.getString("id"))
                .collect(toSet()))
        .isEqualTo(listed);
  }

  @Test
  void pagingMeetsEachMatchOnceWhileMatchesAndMessagesArrive() {
    Person popular = town.person();
    List<Person> admirers = town.people(500);
    List<String> ids = Api.concurrently(admirers, popular::matchWith);

    List<JsonObject> paged = new ArrayList<>();
    for (String cursor = ""; cursor != null; ) {
      Answer page =
          popular.api().get("/v1/matches?limit=37" + (cursor.isEmpty() ? "" : "&cursor=" + cursor));
      paged.addAll(page.list("matches"));
      cursor = page.json().getString("next");
      popular.matchWith(town.person());
      popular.send(ids.get(paged.size() % 500), "hello", "Hello").expect(201);
    }
    assertThat(paged)
        .extracting(match -> match.getString("id"))
        .containsExactlyInAnyOrderElementsOf(ids);
    assertThat(paged)
        .extracting(match -> match.getString("createdAt"))
        .isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void anUnmatchIsPushedAndForGood() {
    Town.Matched match = town.match();
    try (TestSocket bobs = match.bob().connect()) {
      match.ann().api().delete(match.path()).expect(204);
      assertThat(bobs.next("unmatch").getString("matchId")).isEqualTo(match.id());
    }
    match.ann().api().delete(match.path()).expect(204);

    assertThat(match.ann().like(match.bob())).isNull();
    assertThat(match.bob().like(match.ann())).isNull();
    assertThat(match.bob().matches()).isEmpty();
    match.bob().send(match.id(), "late", "Wait").expectProblem(404, "not_found");
    match.bob().api().get(match.path() + "/messages").expectProblem(404, "not_found");
  }

  @Test
  void someoneElsesMatchLooksLikeNone() {
    Town.Matched match = town.match();
    Api stranger = town.person().api();
    String missing = stranger.get("/v1/matches/" + UUID.randomUUID()).expect(404).text();

    assertThat(
            List.of(
                stranger.get(match.path()),
                stranger.get("/v1/matches/nonsense"),
                stranger.delete(match.path()),
                stranger.get(match.path() + "/messages"),
                stranger.post(
                    match.path() + "/messages", JsonObject.of("clientId", "a", "text", "Hi")),
                stranger.put(match.path() + "/read", JsonObject.of("seq", 0))))
        .extracting(Answer::text)
        .containsOnly(missing);
    assertThat(match.ann().matches()).hasSize(1);
  }
}
