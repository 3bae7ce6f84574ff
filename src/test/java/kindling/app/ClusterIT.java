package kindling.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static kindling.testing.Async.eventually;
import static kindling.testing.JarCluster.insist;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kindling.photo.Pictures;
import kindling.testing.Answer;
import kindling.testing.Api;
import kindling.testing.JarCluster;
import kindling.testing.Person;
import kindling.testing.TestPostgres;
import kindling.testing.TestSocket;
import kindling.testing.Town;
import kindling.tools.services.ManagedProcess;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * Two pods of the jar on a three-node ring, with the two people of each pair on different pods.
 * Each test leaves the cluster whole, except for the two that are ordered last.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterIT {
  private static JarCluster cluster;

  private final Town town = new Town(cluster.api());

  @BeforeAll
  static void start() throws IOException {
    cluster = new JarCluster();
  }

  @AfterAll
  static void stop() throws IOException {
    cluster.close();
  }

  @BeforeEach
  void awaitHealth() {
    cluster.awaitWhole();
  }

  @Test
  void aThousandMutualLikesAtOnceMakeAThousandMatches() {
    List<List<Person>> pairs = Lists.partition(town.people(2000), 2);
    expectOneMatchEach(pairs, likeBothWays(pairs, new CountDownLatch(0)));
  }

  @Test
  void aPodKilledBetweenWriteAndCheckLosesNoMatch() throws Exception {
    List<List<Person>> stranded = List.of();
    for (int attempt = 0; attempt < 10 && stranded.isEmpty(); attempt++) {
      stranded = freezeFirstPodAmidLikes();
    }
    assertThat(stranded).as("likes that were written but had made no match").isNotEmpty();
    cluster.pod(0).kill();
    try {
      for (List<Person> pair : stranded) {
        Person ann = pair.get(0).on(cluster.api().hop(1));
        Person bob = pair.get(1);
        eventually(
            Duration.ofMinutes(2),
            () -> assertThat(List.of(matchesOf(ann), matchesOf(bob))).allMatch(l -> l.size() == 1));
      }
    } finally {
      cluster.pod(0).start();
    }
  }

  @Test
  void sendsFromBothSidesGetOneGaplessOrder() {
    Town.Matched match = match();
    List<JsonObject> acknowledged =
        Api.concurrently(
            numbers(100),
            n -> {
              Person sender = n % 2 == 0 ? match.ann() : match.bob();
              return insist(() -> sender.send(match.id(), "m" + n, "Message " + n)).json();
            });

    for (Person reader : List.of(match.ann(), match.bob())) {
      List<JsonObject> stored = history(reader, match);
      assertThat(stored)
          .extracting(message -> message.getInteger("seq") - 1)
          .isEqualTo(numbers(100));
      assertThat(stored).containsExactlyInAnyOrderElementsOf(acknowledged);
    }
  }

  @Test
  void noSendIsAcceptedAfterABlock() {
    Town.Matched match = match();
    AtomicBoolean blocked = new AtomicBoolean();
    CountDownLatch chatting = new CountDownLatch(8);
    try (TestSocket bobs = match.bob().connect()) {
      CompletableFuture<List<Integer>> firstAfterBlock =
          inBackground(
              () ->
                  Api.concurrently(
                      numbers(4),
                      sender -> {
                        while (true) {
                          boolean late = blocked.get();
                          String clientId = UUID.randomUUID().toString();
                          Answer sent = insist(() -> match.bob().send(match.id(), clientId, "Hi"));
                          chatting.countDown();
                          if (late) {
                            return sent.status();
                          }
                        }
                      }));
      try {
        eventually(() -> assertThat(chatting.getCount()).isZero());
        insist(() -> match.ann().api().put("/v1/blocks/" + match.bob().id(), null)).expect(204);
      } finally {
        blocked.set(true);
      }
      assertThat(firstAfterBlock.join()).containsOnly(404);
      bobs.next("message");
      bobs.next("unmatch");
    }
  }

  @Test
  void withoutRedisChatGoesOnAndAWipeRepeatsNoCard() throws IOException {
    Town.Matched match = match();
    Person ann = match.ann();
    town.people(40);
    eventually(() -> assertThat(ann.deck()).hasSize(40));
    List<String> cards = ann.deck();
    cards.subList(0, 25).forEach(id -> insist(() -> ann.swipe(id, "pass")).expect(200));

    try (TestSocket bobs = match.bob().connect()) {
      cluster.services().redis().process().wipe();
      try {
        cluster.expectOutage("redis", () -> ann.api().get("/v1/deck"));
        insist(() -> ann.send(match.id(), "unheard", "Hi")).expect(201);
      } finally {
        cluster.services().redis().start();
      }
      cluster.awaitWhole();
      bobs.next("resync");
      assertThat(ann.deck()).containsExactlyInAnyOrderElementsOf(cards.subList(25, 40));
      insist(() -> ann.send(match.id(), "heard", "Hi")).expect(201);
      bobs.next("message");
    }
  }

  @Test
  void withoutKafkaLikesWaitAndChatGoesOn() throws IOException {
    Town.Matched match = match();
    Person ann = match.ann();
    ManagedProcess kafka = cluster.services().kafka().process();
    kafka.kill();
    Person newcomer;
    try {
      newcomer = town.person();
      cluster.expectOutage("kafka", () -> ann.swipe(newcomer.id(), "like"));
      insist(() -> ann.send(match.id(), "meanwhile", "Hi")).expect(201);
    } finally {
      kafka.start();
    }
    eventually(Duration.ofMinutes(2), () -> assertThat(ann.deck()).containsExactly(newcomer.id()));
    like(ann, newcomer);
  }

  @Test
  void withoutElasticsearchDecksWaitAndMatchingGoesOn() throws IOException {
    Person ann = town.person();
    ManagedProcess elasticsearch = cluster.services().elasticsearch().process();
    elasticsearch.kill();
    try {
      cluster.expectOutage("elasticsearch", () -> ann.api().get("/v1/deck"));
      match();
    } finally {
      elasticsearch.start();
    }
    eventually(Duration.ofMinutes(2), () -> assertThat(ann.deck()).hasSize(2));
  }

  @Test
  void withoutS3OnlyPhotosWait() throws IOException {
    Person ann = town.person();
    cluster.services().s3().process().kill();
    try {
      ann.upload(Pictures.jpeg(0)).expectProblem(503, "unavailable");
      match();
    } finally {
      cluster.services().s3().start();
    }
    String url = insist(() -> ann.upload(Pictures.jpeg(0))).expect(201).json().getString("url");
    cluster.api().hop(1).get(url).expect(200);
  }

  @Test
  void withoutPostgresNoPodIsReady() throws IOException {
    Person ann = town.person();
    cluster.services().postgres().process().kill();
    try {
      cluster.expectOutage("postgres", () -> ann.api().get("/v1/me"));
      cluster.api().get("/health/live").expect(200);
    } finally {
      cluster.services().postgres().start();
    }
    cluster.awaitWhole();
    insist(() -> ann.api().get("/v1/me")).expect(200);
  }

  @Test
  void reindexFindsWhatTheFeedMissedWhileDecksAreServed() throws Exception {
    Person ann = town.person();
    Person bob = town.person();
    eventually(() -> assertThat(ann.deck()).containsExactly(bob.id()));
    String restored = UUID.randomUUID().toString();
    TestPostgres.query(
        cluster.services().postgres().url(),
        """
        INSERT INTO profiles SELECT (jsonb_populate_record(p, '{"id": "%s"}')).*
        FROM profiles p WHERE id = '%s'
        """
            .formatted(restored, bob.id()));
    assertThat(ann.deck()).containsExactly(bob.id());

    Process reindex = cluster.services().command("reindex").redirectErrorStream(true).start();
    while (!reindex.waitFor(100, TimeUnit.MILLISECONDS)) {
      assertThat(ann.deck()).contains(bob.id());
    }

    assertThat(reindex.getInputStream()).asString(UTF_8).contains("new search index is serving");
    assertThat(reindex.exitValue()).isZero();
    eventually(() -> assertThat(ann.deck()).containsExactlyInAnyOrder(bob.id(), restored));
  }

  @Test
  @Order(Order.DEFAULT + 1)
  void losingOneNodeLosesNoMatchAndLosingTwoLeavesTheRestWorking() throws Exception {
    List<ManagedProcess> nodes = cluster.services().cassandra().nodes();
    List<List<Person>> pairs = Lists.partition(town.people(2000), 2);
    CountDownLatch underWay = new CountDownLatch(200);
    CompletableFuture<Set<String>> answered = inBackground(() -> likeBothWays(pairs, underWay));
    assertThat(underWay.await(2, TimeUnit.MINUTES)).isTrue();
    nodes.get(2).kill();
    expectOneMatchEach(pairs, answered.join());

    Person ann = pairs.get(0).get(0);
    nodes.get(1).freeze();
    try {
      cluster.expectOutage("cassandra", () -> ann.api().get("/v1/matches"));
      ann.edit(JsonObject.of("bio", "Still here")).expect(200);
    } finally {
      nodes.get(1).thaw();
    }
    assertThat(matchesOf(ann)).hasSize(1);
  }

  @Test
  @Order(Order.DEFAULT + 2)
  void sigtermTurnsReadinessOffAndThenClosesSocketsOneByOne() throws IOException {
    Person ann = town.person();
    List<TestSocket> sockets = Stream.generate(ann::connect).limit(10).toList();
    ProcessHandle pod = ProcessHandle.of(cluster.pod(0).pid()).orElseThrow();

    pod.destroy();

    assertThat(sockets.get(0).closeCode()).isEqualTo(1001);
    cluster.api().get("/health/ready").expect(503);
    ann.api().get("/v1/me").expect(200);
    sockets.get(9).send(JsonObject.of("type", "ping"));
    sockets.get(9).next("pong");
    assertThat(sockets).extracting(TestSocket::closeCode).containsOnly(1001);
    eventually(() -> assertThat(cluster.pod(0).isRunning()).isFalse());
    assertThat(cluster.pod(0).log().text()).doesNotContain("did not stop cleanly");
  }

  /**
   * Freezes the pod while it answers likes, and looks in Cassandra for pairs that it caught between
   * the two steps. With none, the pod goes on.
   */
  private List<List<Person>> freezeFirstPodAmidLikes() throws Exception {
    List<List<Person>> pairs = Lists.partition(town.people(128), 2);
    Api.concurrently(pairs, pair -> like(pair.get(1), pair.get(0)));
    CountDownLatch answered = new CountDownLatch(1);
    CompletableFuture<?> likes =
        inBackground(
            () ->
                Api.concurrently(
                    pairs,
                    pair -> {
                      Answer once = pair.get(0).swipe(pair.get(1).id(), "like");
                      answered.countDown();
                      return once;
                    }));
    assertThat(answered.await(1, TimeUnit.MINUTES)).isTrue();
    cluster.pod(0).freeze();
    List<List<Person>> stranded =
        pairs.stream()
            .filter(pair -> cluster.hasLike(pair.get(0), pair.get(1)))
            .filter(pair -> !cluster.hasPair(pair.get(0), pair.get(1)))
            .toList();
    if (stranded.isEmpty()) {
      cluster.pod(0).thaw();
      likes.join();
    }
    return stranded;
  }

  /** Gives the ids of the matches in the answers. */
  private static Set<String> likeBothWays(List<List<Person>> pairs, CountDownLatch progress) {
    return Api.concurrently(
            pairs.stream().flatMap(pair -> Stream.of(pair, Lists.reverse(pair))).toList(),
            pair -> {
              progress.countDown();
              return like(pair.get(0), pair.get(1));
            })
        .stream()
        .filter(Objects::nonNull)
        .map(match -> match.getString("id"))
        .collect(toSet());
  }

  private static void expectOneMatchEach(List<List<Person>> pairs, Set<String> answered) {
    List<String> listed =
        Api.concurrently(
            pairs,
            pair -> {
              List<String> own = matchesOf(pair.get(0));
              assertThat(own).hasSize(1).isEqualTo(matchesOf(pair.get(1)));
              return own.get(0);
            });
    assertThat(listed).doesNotHaveDuplicates();
    assertThat(answered).hasSize(pairs.size()).isEqualTo(Set.copyOf(listed));
  }

  private Town.Matched match() {
    Person ann = town.person();
    Person bob = town.person();
    like(ann, bob);
    return new Town.Matched(ann, bob, like(bob, ann).getString("id"));
  }

  private static JsonObject like(Person swiper, Person target) {
    return insist(() -> swiper.swipe(target.id(), "like"))
        .expect(200)
        .json()
        .getJsonObject("match");
  }

  private static List<String> matchesOf(Person person) {
    return insist(() -> person.api().get("/v1/matches")).expect(200).list("matches").stream()
        .map(match -> match.getString("id"))
        .toList();
  }

  private static List<JsonObject> history(Person reader, Town.Matched match) {
    return insist(() -> reader.api().get(match.path() + "/messages?after=0&limit=100"))
        .list("messages");
  }

  private static List<Integer> numbers(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  private static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }
}
