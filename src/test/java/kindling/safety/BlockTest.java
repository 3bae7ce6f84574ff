package kindling.safety;

import static kindling.testing.Async.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kindling.testing.Api;
import kindling.testing.ApiTest;
import kindling.testing.Person;
import kindling.testing.TestSocket;
import kindling.testing.Town;
import org.junit.jupiter.api.Test;

class BlockTest extends ApiTest {
  @Test
  void aBlockEndsTheChatAndLooksLikeAnUnmatch() {
    Town.Matched match = town.match();
    try (TestSocket bobs = match.bob().connect()) {
      match.ann().block(match.bob());

      assertThat(bobs.next("unmatch"))
          .isEqualTo(JsonObject.of("type", "unmatch", "matchId", match.id()));
      bobs.sendMessage(match.id(), "late", "Hello?");
      assertThat(bobs.next("error").getMap())
          .containsEntry("clientId", "late")
          .containsEntry("code", "not_found");
    }
    match.ann().send(match.id(), "own", "Hi").expect(404);
    assertThat(match.bob().matches()).isEmpty();
    assertThat(match.bob().api().getAll("/v1/blocks?limit=5", "blocks")).isEmpty();
  }

  @Test
  void noSendThatStartsAfterTheBlockIsAccepted() {
    Town.Matched match = town.match();
    AtomicBoolean blocked = new AtomicBoolean();
    List<Boolean> acceptedAfterBlock =
        Api.concurrently(
            IntStream.range(0, 300).boxed().toList(),
            n -> {
              if (n == 20) {
                match.ann().block(match.bob());
                blocked.set(true);
              }
              boolean wasBlocked = blocked.get();
              return match.bob().send(match.id(), "m" + n, "Hi").status() != 404 && wasBlocked;
            });
    assertThat(acceptedAfterBlock).containsOnly(false);
  }

  @Test
  void blockingAStrangerHidesBothInSilenceAndUnblockingReopensNothing() {
    Person ann = town.person();
    Person bob = town.person("name", "Bob");
    eventually(() -> assertThat(bob.deck()).containsExactly(ann.id()));
    try (TestSocket bobs = bob.connect()) {
      ann.block(bob);
      assertThat(bobs.pending()).isEmpty();
    }
    assertThat(bob.deck()).isEmpty();
    assertThat(ann.api().getAll("/v1/blocks?limit=5", "blocks"))
        .extracting(entry -> entry.getString("name"))
        .containsExactly("Bob");

    ann.api().delete("/v1/blocks/" + bob.id()).expect(204);

    assertThat(ann.api().getAll("/v1/blocks?limit=5", "blocks")).isEmpty();
    assertThat(ann.deck()).isEmpty();
    ann.like(bob);
    assertThat(bob.like(ann)).isNull();
  }

  @Test
  void theListPagesAndTakesUnknownIdsButNotOnesOwn() {
    Person ann = town.person();
    List<String> ids = Stream.generate(() -> UUID.randomUUID().toString()).limit(7).toList();
    ids.forEach(id -> ann.api().put("/v1/blocks/" + id, null).expect(204));

    assertThat(ann.api().getAll("/v1/blocks?limit=3", "blocks"))
        .extracting(entry -> entry.getString("userId"))
        .containsExactlyInAnyOrderElementsOf(ids);
    ann.api().put("/v1/blocks/" + ann.id(), null).expectInvalid("userId");
    ann.api().get("/v1/blocks?cursor=" + "_".repeat(32)).expectInvalid("cursor");
  }
}
