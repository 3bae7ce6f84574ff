package kindling.store.cassandra;

import static kindling.testing.Async.VERTX;
import static kindling.testing.Async.race;

import com.google.common.net.HostAndPort;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import kindling.store.kafka.KafkaPairLog;
import kindling.store.kafka.TestKafka;
import kindling.testing.TestServices;

/** One keyspace for the JVM, which two pods created at the same moment. */
public final class TestCassandra {
  public static final String KEYSPACE = "stores";
  static final InetSocketAddress NODE = TestServices.cassandra().contactPoints().get(0);
  static final PairLog LOG = new KafkaPairLog(TestKafka.open(TestKafka.newBrokers()));

  private static final List<Keyspace> PODS =
      race(2, n -> Keyspace.open(VERTX, ringAt(NODE, Duration.ofSeconds(20)), () -> {}));
  private static final AtomicInteger CALLS = new AtomicInteger();

  private TestCassandra() {}

  /** Each pod's connection in turn. */
  static Keyspace keyspace() {
    return PODS.get(CALLS.getAndIncrement() % PODS.size());
  }

  static Ring ringAt(InetSocketAddress node, Duration timeout) {
    return new Ring(
        List.of(HostAndPort.fromParts(node.getHostString(), node.getPort())),
        TestServices.cassandra().datacenter(),
        KEYSPACE,
        1,
        "",
        "",
        false,
        "",
        timeout);
  }
}
