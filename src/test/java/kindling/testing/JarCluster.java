package kindling.testing;

import static kindling.testing.Async.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import kindling.core.UserId;
import kindling.match.Couple;
import kindling.tools.cluster.LocalCluster;
import kindling.tools.services.Launcher;
import kindling.tools.services.ManagedProcess;

/** Two pods of the packaged jar, on a three-node ring and services that a test may kill. */
public final class JarCluster implements AutoCloseable {
  private static final Duration RECOVERY = Duration.ofMinutes(2);
  // No store's timeout is shorter here, so an answer within it has not waited for one.
  private static final Duration SHORTEST_TIMEOUT = Duration.ofSeconds(5);

  private final LocalCluster services = LocalCluster.in(Launcher.temporary(), 3);
  private final List<LocalCluster.Pod> pods;
  private final CqlSession ring;

  public JarCluster() throws IOException {
    services.start();
    pods =
        services.startPodsForLoad(
            Map.of(
                "KINDLING_ADMIN_KEY", TestServer.ADMIN_KEY,
                "KINDLING_REDIS_TIMEOUT", "20s",
                "KINDLING_ELASTICSEARCH_TIMEOUT", "20s"));
    ring =
        CqlSession.builder()
            .addContactPoints(services.cassandra().endpoint().contactPoints())
            .withLocalDatacenter(services.cassandra().endpoint().datacenter())
            .withConfigLoader(
                DriverConfigLoader.programmaticBuilder()
                    .withString(DefaultDriverOption.REQUEST_CONSISTENCY, "LOCAL_QUORUM")
                    .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Async.PATIENCE)
                    .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
                    .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
                    .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
                    .build())
            .build();
  }

  /** Repeats a call while it is refused for now, as a client does. */
  public static Answer insist(Supplier<Answer> call) {
    Stopwatch waited = Stopwatch.createStarted();
    Answer answer = call.get();
    while (answer.header("retry-after") != null && waited.elapsed().compareTo(RECOVERY) < 0) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
      answer = call.get();
    }
    return answer;
  }

  public LocalCluster services() {
    return services;
  }

  public ManagedProcess pod(int index) {
    return pods.get(index).process();
  }

  public Api api() {
    return new Api(pods.stream().map(LocalCluster.Pod::address).toList());
  }

  public void awaitWhole() {
    for (Api pod : List.of(api(), api().hop(1))) {
      eventually(RECOVERY, () -> assertThat(pod.get("/health/ready").text()).contains("\"ok\""));
    }
  }

  /** Both pods notice, stay ready unless it is PostgreSQL, and refuse the call without waiting. */
  public void expectOutage(String store, Supplier<Answer> call) {
    for (Api pod : List.of(api(), api().hop(1))) {
      eventually(
          RECOVERY,
          () ->
              assertThat(pod.as(TestServer.ADMIN_KEY).get("/metrics").text())
                  .contains("kindling_store_up{store=\"" + store + "\"} 0.0"));
      Answer readiness = pod.get("/health/ready");
      if (store.equals("postgres")) {
        readiness.expect(503);
      } else {
        assertThat(readiness.expect(200).json().getString("status")).isEqualTo("degraded");
      }
    }
    eventually(
        () -> {
          Stopwatch waited = Stopwatch.createStarted();
          assertThat(call.get().expectProblem(503, "unavailable").header("retry-after"))
              .isNotNull();
          assertThat(waited.elapsed()).isLessThan(SHORTEST_TIMEOUT);
        });
  }

  /** Asks Cassandra, not a pod. */
  public boolean hasLike(Person swiper, Person target) {
    return finds(
        "swipes WHERE swiper = ? AND target = ?", idOf(swiper).uuid(), idOf(target).uuid());
  }

  /** Asks Cassandra, not a pod. */
  public boolean hasPair(Person one, Person other) {
    return finds("pairs WHERE id = ?", Couple.of(idOf(one), idOf(other)).id().uuid());
  }

  @Override
  public void close() throws IOException {
    ring.close();
    services.launcher().wipeAll();
  }

  private boolean finds(String rows, Object... values) {
    return ring.execute("SELECT * FROM kindling." + rows, values).one() != null;
  }

  private static UserId idOf(Person person) {
    return UserId.of(UUID.fromString(person.id()));
  }
}
