package kindling.app;

import static kindling.testing.Async.eventually;
import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import kindling.core.Bus;
import kindling.core.StartupException;
import kindling.core.UserId;
import kindling.deck.Candidate;
import kindling.notify.Switchboard;
import kindling.profile.Listing;
import kindling.profile.Place;
import kindling.profile.Preferences;
import kindling.profile.Profile;
import kindling.profile.ProfileStore;
import kindling.store.postgres.PgProfileStore;
import kindling.testing.TestPostgres;
import kindling.testing.TestServices;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The two services opened from settings. */
class RedisAndElasticsearchTest {
  private static final LocalDate TODAY = LocalDate.of(2027, 2, 28);

  @Test
  void aNewPodFillsTheIndexFromTheRecordAndCanQueueWhomItFinds() {
    ProfileStore profiles = new PgProfileStore(TestPostgres.newDatabase());
    Profile shown = neighbour(false);
    get(profiles.save(shown));
    get(profiles.save(neighbour(true)));
    Listing viewer = neighbour(false).requireListing();

    try (Lifecycle lifecycle = new Lifecycle()) {
      Platform platform = platform(lifecycle);
      ElasticStores elastic = ElasticStores.open(platform, profiles);
      RedisStores redis = RedisStores.open(platform);
      eventually(() -> assertThat(elastic.keeper().isServing()).isTrue());
      assertThat(redis.ready().getAsBoolean()).isTrue();

      List<Candidate> found = get(elastic.geoIndex().search(viewer, TODAY, id -> true, 9));
      get(redis.decks().enqueue(viewer.id(), found.stream().map(Candidate::id).toList()));
      assertThat(get(redis.decks().queue(viewer.id()))).containsExactly(shown.id());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "redis.urls, ''",
    "redis.urls, localhost:6379",
    "redis.urls, redis://:hunter2@cache:6379",
    "redis.urls, 'redis://one,redis://two'",
    "redis.keyPrefix, a{b}",
    "redis.caFile, pom.xml",
    "elasticsearch.urls, 'https://one,http://two'",
    "elasticsearch.urls, https://elastic:hunter2@search",
    "elasticsearch.index, Kindling.*",
    "elasticsearch.username, a:b"
  })
  void aBadSettingIsNamedAndItsValueIsNot(String name, String value) {
    assertThatThrownBy(() -> Settings.from(SettingValues.defaults().with(name, value, "a test")))
        .isInstanceOf(StartupException.class)
        .hasMessageStartingWith(name)
        .hasMessageNotContaining("hunter2");
  }

  private static Profile neighbour(boolean paused) {
    return new Profile(
        UserId.random(),
        1,
        "Ann",
        LocalDate.of(1995, 4, 23),
        "woman",
        "",
        paused,
        Place.around(52.5, 13.4),
        new Preferences(List.of("woman"), 18, 120, 25),
        List.of(),
        now());
  }

  private static Platform platform(Lifecycle lifecycle) {
    String name = "test-" + UUID.randomUUID();
    SettingValues values =
        SettingValues.defaults()
            .with("redis.urls", TestServices.redis().toString(), "a test")
            .with("redis.keyPrefix", name, "a test")
            .with("redis.timeout", "20s", "a test")
            .with("elasticsearch.urls", TestServices.elasticsearch() + "/", "a test")
            .with("elasticsearch.index", name, "a test")
            .with("elasticsearch.shards", "1", "a test")
            .with("elasticsearch.timeout", "20s", "a test");
    Vertx vertx = Vertx.vertx();
    lifecycle.onStop(vertx::close);
    return new Platform(
        Settings.from(values),
        false,
        "",
        Clock.systemUTC(),
        vertx,
        new Bus(vertx, 100),
        new Switchboard(1),
        null,
        null,
        lifecycle,
        null);
  }
}
