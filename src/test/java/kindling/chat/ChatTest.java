package kindling.chat;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kindling.testing.Answer;
import kindling.testing.Api;
import kindling.testing.ApiTest;
import kindling.testing.Person;
import kindling.testing.TestServer;
import kindling.testing.TestSocket;
import kindling.testing.Town;
import org.junit.jupiter.api.Test;

class ChatTest extends ApiTest {
  private final Town.Matched match = town.match();
  private final Person ann = match.ann();
  private final Person bob = match.bob();

  private static List<Integer> seqs(List<JsonObject> messages) {
    return messages.stream().map(message -> message.getInteger("seq")).toList();
  }

  private static List<Integer> from(int first, int last) {
    return IntStream.rangeClosed(first, last).boxed().toList();
  }

  private void annSends(int count) {
    from(1, count).forEach(n -> ann.send(match.id(), "c" + n, "Message " + n).expect(201));
  }

  private JsonObject stateFor(Person person) {
    return person.api().get(match.path()).expect(200).json();
  }

  @Test
  void aMessageIsAcknowledgedAndReachesEveryDevice() {
    try (TestSocket phone = ann.connect();
        TestSocket tablet = ann.signInAgain().connect();
        TestSocket bobs = bob.connect()) {
      phone.sendMessage(match.id(), "first", "Hi");

      assertThat(phone.next("ack"))
          .isEqualTo(
              JsonObject.of("type", "ack", "clientId", "first", "matchId", match.id(), "seq", 1));
      JsonObject stored = bob.messages(match.id(), "").get(0);
      for (TestSocket socket : List.of(phone, tablet, bobs)) {
        assertThat(socket.next("message").getJsonObject("message")).isEqualTo(stored);
      }
    }
  }

  @Test
  void framesOfOneSocketKeepTheirOrderWhileTheOtherSideWritesToo() {
    try (TestSocket socket = api.socket()) {
      socket.send(JsonObject.of("type", "auth", "token", ann.accessToken()));
      from(1, 50).forEach(n -> socket.sendMessage(match.id(), "" + n, "From Ann"));
      Api.concurrently(from(1, 30), n -> bob.send(match.id(), "" + n, "From Bob").expect(201));
      from(1, 50).forEach(n -> socket.next("ack"));
    }
    List<JsonObject> all = bob.messages(match.id(), "after=0&limit=100");

    assertThat(seqs(all)).isEqualTo(from(1, 80));
    assertThat(all)
        .filteredOn(message -> message.getString("senderId").equals(ann.id()))
        .extracting(message -> Integer.valueOf(message.getString("clientId")))
        .isEqualTo(from(1, 50));
  }

  @Test
  void oneClientIdIsOneMessageAlsoAfterARestart() {
    try (TestServer server = TestServer.with()) {
      Town.Matched own = new Town(server.api()).match();
      List<Answer> twice =
          Api.concurrently(List.of(1, 2), n -> own.ann().send(own.id(), "once", "Hi"));
      server.restart();

      assertThat(twice).extracting(Answer::status).containsExactlyInAnyOrder(200, 201);
      assertThat(own.ann().send(own.id(), "once", "Hi").expect(200).json())
          .isEqualTo(twice.get(0).json());
      own.ann().send(own.id(), "once", "Other").expectProblem(409, "client_id_reused");
      assertThat(own.bob().messages(own.id(), "")).containsExactly(twice.get(1).json());
    }
  }

  @Test
  void someoneWhoWasOfflineCatchesUp() {
    annSends(50);
    assertThat(bob.matches().get(0).getMap())
        .containsEntry("lastSeq", 50)
        .containsEntry("unread", 50);
    assertThat(bob.messages(match.id(), "after=0&limit=100"))
        .extracting(message -> message.getString("text"))
        .isEqualTo(from(1, 50).stream().map(n -> "Message " + n).toList());
  }

  @Test
  void historyPagesBothWays() {
    annSends(10);
    Map<String, List<Integer>> pages =
        Map.of(
            "limit=3",
            from(8, 10),
            "before=8&limit=3",
            from(5, 7),
            "before=3",
            from(1, 2),
            "before=1",
            List.of(),
            "before=99&limit=2",
            from(9, 10),
            "after=2&limit=3",
            from(3, 5),
            "after=2&before=5",
            from(3, 4),
            "after=10",
            List.of(),
            "after=" + Long.MAX_VALUE,
            List.of());
    pages.forEach(
        (query, expected) ->
            assertThat(seqs(bob.messages(match.id(), query))).as(query).isEqualTo(expected));
    bob.api().get(match.path() + "/messages?after=-1").expectInvalid("after");
    bob.api().get(match.path() + "/messages?limit=101").expectInvalid("limit");
  }

  @Test
  void readingOnOneDeviceClearsAllAndALateReceiptChangesNothing() {
    annSends(3);
    bob.send(match.id(), "reply", "Sent while offline");
    assertThat(stateFor(bob).getInteger("unread")).isEqualTo(3);
    try (TestSocket phone = bob.connect();
        TestSocket tablet = bob.signInAgain().connect();
        TestSocket anns = ann.connect()) {
      phone.send(JsonObject.of("type", "read", "matchId", match.id(), "seq", 3));
      JsonObject receipt =
          JsonObject.of("type", "read", "matchId", match.id(), "userId", bob.id(), "seq", 3);
      assertThat(tablet.next("read")).isEqualTo(anns.next("read")).isEqualTo(receipt);

      bob.api().put(match.path() + "/read", JsonObject.of("seq", 1)).expect(204);
      assertThat(tablet.pending()).isEmpty();
    }
    assertThat(stateFor(bob).getMap()).containsEntry("unread", 0).containsEntry("readSeq", 3);
    assertThat(stateFor(ann).getMap()).containsEntry("unread", 1).containsEntry("theirReadSeq", 3);
  }

  @Test
  void aReceiptCannotCoverMessagesStillToCome() {
    bob.api().put(match.path() + "/read", JsonObject.of("seq", 1000)).expect(204);
    annSends(2);
    assertThat(stateFor(bob).getInteger("unread")).isEqualTo(2);
  }

  @Test
  void typingReachesTheOtherPersonOnlyFromAMember() {
    JsonObject typing = JsonObject.of("type", "typing", "matchId", match.id());
    try (TestSocket anns = ann.connect();
        TestSocket bobs = bob.connect();
        TestSocket strangers = town.person().connect()) {
      strangers.send(typing);
      assertThat(strangers.next("error").getString("code")).isEqualTo("not_found");
      anns.send(typing);

      assertThat(bobs.next("typing")).isEqualTo(typing);
      assertThat(bobs.pending()).isEmpty();
      assertThat(anns.pending()).isEmpty();
    }
  }

  @Test
  void badTextFailsAloneAmongGoodMessages() {
    List<String> texts =
        List.of(
            "a",
            "\\u0000",
            "b",
            "\\ud83d",
            "c",
            "",
            "\\ud83d\\ude00".repeat(4000),
            "x".repeat(4001));
    List<Integer> statuses =
        Api.concurrently(
            texts,
            text ->
                ann.api()
                    .post(
                        match.path() + "/messages",
                        "{\"clientId\":\"" + text.hashCode() + "\",\"text\":\"" + text + "\"}")
                    .status());

    assertThat(statuses).containsExactly(201, 400, 201, 400, 201, 400, 201, 400);
    ann.send(match.id(), "x".repeat(65), "Hi").expectInvalid("clientId");
    assertThat(seqs(bob.messages(match.id(), ""))).isEqualTo(from(1, 4));
  }

  @Test
  void thePreviewSplitsNoCharacter() {
    ann.send(match.id(), "long", "👩‍👩‍👧".repeat(40));
    assertThat(stateFor(bob).getJsonObject("lastMessage").getString("text"))
        .isEqualTo("👩‍👩‍👧".repeat(23) + "…");
  }
}
