package kindling.store.elastic;

import static kindling.store.elastic.Indexing.assertUnavailable;
import static kindling.store.elastic.Indexing.at;
import static kindling.testing.Async.eventually;
import static kindling.testing.Async.get;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import kindling.core.Code;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.profile.Place;
import kindling.tools.services.Elasticsearch;
import kindling.tools.services.Launcher;
import org.junit.jupiter.api.Test;

/** An Elasticsearch of its own, to freeze and kill. */
class ElasticOutageTest {
  private static final Place LIMA = Place.around(-12, -77);

  @Test
  void anOutageIsRefusedWithinBoundsAndOutlived() throws IOException {
    Elasticsearch server = Elasticsearch.in(Launcher.temporary());
    server.start();
    try (Indexing pod = new Indexing(List.of(server.url()), Duration.ofSeconds(2))) {
      UserId ann = UserId.random();
      IndexKeeper keeper = pod.keeperOf(at(LIMA, ann, 1));
      pod.tendUntilServing(keeper);

      server.process().freeze();
      String path = "/" + pod.layout.name() + "/_count";
      List<Future<JsonObject>> calls =
          Stream.generate(() -> pod.client.search(path, JsonObject.of()))
              .limit(ElasticClient.CONNECTIONS + ElasticClient.MAX_WAITING + 100)
              .toList();
      assertUnavailable(keeper.tend());
      get(Future.join(calls).otherwiseEmpty());
      assertThat(calls.stream().map(call -> ((Refusal) call.cause()).code()).distinct())
          .containsExactlyInAnyOrder(Code.UNAVAILABLE, Code.OVERLOADED);
      assertThat(pod.client.isReachable()).isFalse();
      assertThat(pod.near(LIMA).failed()).as("refused at once").isTrue();
      assertUnavailable(pod.index.put(List.of(at(LIMA, ann, 2))));

      server.process().thaw();
      pod.tendUntilServing(keeper);
      eventually(() -> assertThat(get(pod.near(LIMA).otherwise(List.of()))).containsExactly(ann));

      server.process().kill();
      assertUnavailable(pod.near(LIMA));
    } finally {
      server.process().wipe();
    }
  }
}
