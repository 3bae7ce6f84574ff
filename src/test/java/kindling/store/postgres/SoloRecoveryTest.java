package kindling.store.postgres;

import static kindling.testing.Async.eventually;
import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.UUID;
import kindling.core.StartupException;
import kindling.core.UserId;
import kindling.profile.Profile;
import kindling.profile.ProfileStore;
import kindling.swipe.Decision;
import kindling.swipe.Swipe;
import kindling.testing.Async;
import kindling.testing.Person;
import kindling.testing.TestPostgres;
import kindling.testing.TestServer;
import kindling.testing.TestSocket;
import kindling.testing.Town;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What solo mode does about work that was cut short, and about its database. */
class SoloRecoveryTest {
  /**
   * A way into the server's database behind its back, like a statement that outlived its caller.
   */
  private static Database behind(TestServer server) {
    return new Database(Async.VERTX, PostgresUrl.parse(server.databaseUrl()), 2);
  }

  private static UserId idOf(Person person) {
    return UserId.of(UUID.fromString(person.id()));
  }

  private static long count(TestServer server, String table) {
    return TestPostgres.query(server.databaseUrl(), "SELECT count(*) FROM " + table)
        .get(0)
        .getLong(0);
  }

  @Test
  void aLikeThatWasWrittenButNeverCheckedStillMatches() {
    try (TestServer server = TestServer.with()) {
      List<Person> people = new Town(server.api()).people(2);
      people.get(0).like(people.get(1));
      try (TestSocket socket = people.get(0).connect()) {
        get(
            new PgSwipeStore(behind(server))
                .record(new Swipe(idOf(people.get(1)), idOf(people.get(0)), Decision.LIKE, now())));

        assertThat(socket.next("match").getJsonObject("match"))
            .isEqualTo(people.get(0).matches().get(0));
      }
      eventually(() -> assertThat(count(server, "unchecked_likes")).isZero());
    }
  }

  @Test
  void aSaveWithAnUnknownOutcomeReachesTheCacheAndTheIndex() {
    try (TestServer server = TestServer.with()) {
      Town town = new Town(server.api());
      Person viewer = town.person();
      Person hidden = town.person("paused", true);
      ProfileStore store = new PgProfileStore(behind(server));
      Profile visible = get(store.find(idOf(viewer)));
      assertThat(hidden.api().get("/v1/me").json().getBoolean("paused")).isTrue();

      get(
          store.save(
              new Profile(
                  idOf(hidden),
                  2,
                  "Back",
                  visible.birthDate(),
                  "woman",
                  "",
                  false,
                  visible.place(),
                  visible.preferences(),
                  List.of(),
                  now())));

      eventually(() -> assertThat(viewer.deck()).containsExactly(hidden.id()));
    }
  }

  @Test
  void lostConnectionsAreMadeAgainAndClientsToldToCatchUp() {
    try (TestServer server = TestServer.with()) {
      Town.Matched match = new Town(server.api()).match();
      try (TestSocket socket = match.bob().connect()) {
        TestPostgres.query(
            server.databaseUrl(),
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()");

        socket.next("resync");
        match.ann().send(match.id(), "after", "Still here").expect(201);
        socket.next("message");
      }
    }
  }

  @Test
  void aSignOutThatCommitsAfterItsDeadlineStillHolds() {
    try (TestServer server = TestServer.with()) {
      Person ann = new Town(server.api()).person();
      ann.api().get("/v1/me").expect(200);
      // Deferred to the commit, where statement_timeout no longer applies.
      TestPostgres.query(
          server.databaseUrl(),
          """
          CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(9); RETURN NULL; END';
          CREATE CONSTRAINT TRIGGER slow AFTER DELETE ON sessions INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION dawdle()
          """);

      ann.api().post("/v1/auth/sign-out", null).expectProblem(503, "unavailable");

      eventually(() -> ann.api().get("/v1/me").expect(401));
    }
  }

  @Test
  void aSecondServerIsRefusedTheDatabase() {
    try (TestServer first = TestServer.with()) {
      assertThatThrownBy(() -> TestServer.with("database.url", first.databaseUrl()))
          .hasMessageContaining("another Kindling process");
      first.api().get("/health/ready").expect(200);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "INSERT INTO migrations VALUES (999) | newer version",
        "UPDATE installation SET kind = 'DEMO' | demo data",
        "UPDATE installation SET kind = 'CLUSTER' | of a cluster"
      })
  void aDatabaseOfAnotherKindIsLeftAlone(String change, String complaint) {
    TestServer server = TestServer.with();
    server.close();
    TestPostgres.query(server.databaseUrl(), change);
    assertThatThrownBy(server::restart)
        .isInstanceOf(StartupException.class)
        .hasMessageContaining(complaint);
  }

  @Test
  void expiredRowsAreDeletedAndOthersKept() {
    try (TestServer server = TestServer.with()) {
      List<Person> people = new Town(server.api()).people(3);
      people.get(0).pass(people.get(1));
      people.get(0).like(people.get(2));
      server.clock().skip(Duration.ofDays(61));

      get(new Expiry(behind(server), server.clock()).sweep());

      assertThat(count(server, "swipes")).isEqualTo(1);
      assertThat(count(server, "swipes WHERE liked")).isEqualTo(1);
      assertThat(count(server, "sessions")).isEqualTo(3);
    }
  }
}
