package kindling.store.elastic;

import static io.vertx.core.Future.failedFuture;
import static kindling.store.elastic.Indexing.assertUnavailable;
import static kindling.store.elastic.Indexing.at;
import static kindling.store.elastic.Indexing.hidden;
import static kindling.testing.Async.eventually;
import static kindling.testing.Async.get;
import static kindling.testing.Async.race;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.deck.GeoIndex.Entry;
import kindling.profile.Place;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class IndexKeeperTest {
  private static final Place LIMA = Place.around(-12, -77);
  private static final Place PERTH = Place.around(-32, 116);

  private final Indexing pod = Indexing.shared();
  private final UserId ann = UserId.random();
  private final UserId bea = UserId.random();
  private final AtomicInteger scans = new AtomicInteger();
  private final Promise<Void> resume = Promise.promise();

  @AfterEach
  void stop() {
    pod.close();
  }

  /** Its scan reads these entries, and hands them over only once the test resumes it. */
  private IndexKeeper slowKeeperOf(Entry... record) {
    return pod.keeper(
        consumer -> {
          scans.incrementAndGet();
          return resume.future().compose(resumed -> consumer.apply(List.of(record)));
        });
  }

  private void awaitScan() {
    eventually(() -> assertThat(scans).hasValue(1));
  }

  private void tendPatiently(IndexKeeper... keepers) {
    for (int round = 0; round <= IndexKeeper.IDLE_ROUNDS; round++) {
      Stream.of(keepers).forEach(keeper -> get(keeper.tend()));
    }
  }

  @Test
  void podsThatStartTogetherBuildOneIndexAndServeNothingUntilItIsWhole() {
    List<IndexKeeper> keepers =
        Stream.generate(() -> slowKeeperOf(at(LIMA, ann, 1))).limit(4).toList();
    race(4, n -> keepers.get(n).tend());
    awaitScan();
    pod.put(at(LIMA, bea, 1));
    tendPatiently(keepers.toArray(IndexKeeper[]::new));
    assertUnavailable(pod.near(LIMA));
    assertThat(keepers).noneMatch(IndexKeeper::isServing);

    resume.complete();
    keepers.forEach(pod::tendUntilServing);
    assertThat(get(pod.near(LIMA))).containsExactlyInAnyOrder(ann, bea);
    assertThat(scans).hasValue(1);
  }

  @Test
  void aRebuildServesThroughoutAndKeepsChangesThatItsScanMissed() {
    UserId stray = UserId.random();
    get(pod.keeperOf(at(LIMA, ann, 1), at(LIMA, bea, 1), at(LIMA, stray, 1)).rebuild());
    IndexKeeper keeper = slowKeeperOf(at(LIMA, ann, 1), at(LIMA, bea, 1));
    Future<Void> rebuilt = keeper.rebuild();
    awaitScan();
    assertThatThrownBy(() -> get(pod.keeperOf().rebuild())).hasMessageContaining("already");
    pod.put(at(PERTH, ann, 2), hidden(bea, 2));
    eventually(() -> assertThat(get(pod.near(LIMA))).containsExactly(stray));

    resume.complete();
    while (!rebuilt.isComplete()) {
      assertThat(get(pod.near(LIMA))).isSubsetOf(stray);
    }
    get(rebuilt);
    assertThat(get(pod.near(LIMA))).isEmpty();
    assertThat(get(pod.near(PERTH))).containsExactly(ann);
    tendPatiently(keeper);
    assertThat(pod.indexes()).extracting(Catalog.Index::role).containsExactly(Catalog.Role.SERVING);
  }

  @Test
  void aSilentBuilderIsReplacedAndCannotPublishLater() {
    Future<Void> stalled = slowKeeperOf().rebuild();
    awaitScan();
    pod.tendUntilServing(pod.keeperOf(at(LIMA, ann, 1)));

    resume.complete();
    assertUnavailable(stalled);
    assertThat(get(pod.near(LIMA))).containsExactly(ann);
    assertThat(pod.indexes()).hasSize(1);
  }

  @Test
  void aFailedRebuildChangesNothing() {
    get(pod.keeperOf(at(LIMA, ann, 1)).rebuild());
    assertUnavailable(
        pod.keeper(consumer -> failedFuture(Refusal.unavailable("the database"))).rebuild());
    assertThat(get(pod.near(LIMA))).containsExactly(ann);
    assertThat(pod.indexes()).hasSize(1);
  }

  @Test
  void aDeletedIndexIsUnavailableUntilItIsRebuilt() {
    IndexKeeper keeper = pod.keeperOf(at(LIMA, ann, 1));
    get(keeper.rebuild());
    Catalog.Index deleted = pod.indexes().get(0);
    pod.send(HttpMethod.DELETE, deleted.name());
    assertUnavailable(new IndexWriter(pod.client, deleted.feed()).put(List.of(at(LIMA, ann, 1))));
    pod.put(at(LIMA, ann, 1));
    assertThat(pod.indexes()).isEmpty();
    assertUnavailable(pod.near(LIMA));

    pod.tendUntilServing(keeper);
    assertThat(get(pod.near(LIMA))).containsExactly(ann);
  }
}
