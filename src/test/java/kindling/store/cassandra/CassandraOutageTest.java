package kindling.store.cassandra;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static kindling.testing.Async.VERTX;
import static kindling.testing.Async.eventually;
import static kindling.testing.Async.get;
import static kindling.testing.Async.now;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.Future;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.NetSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import kindling.chat.Appended;
import kindling.chat.Draft;
import kindling.chat.MessageStore;
import kindling.core.Refusal;
import kindling.match.Couple;
import kindling.match.PairStoreContract;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A pod whose connections to Cassandra pass through a relay that can hold answers or cut them. */
class CassandraOutageTest {
  private final NetClient upstream = VERTX.createNetClient();
  private final List<NetSocket> toCassandra = new CopyOnWriteArrayList<>();
  private final AtomicInteger resyncs = new AtomicInteger();
  private final Couple couple = PairStoreContract.strangers();
  private volatile Consumer<String> onRequest = request -> {};
  private volatile boolean cut;
  private NetServer relay;
  private Keyspace keyspace;
  private MessageStore messages;

  @BeforeEach
  void connect() {
    get(new CassandraPairStore(TestCassandra.keyspace(), TestCassandra.LOG).open(couple, now()));
    relay = get(VERTX.createNetServer().connectHandler(this::pass).listen(0, "127.0.0.1"));
    Ring ring =
        TestCassandra.ringAt(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), relay.actualPort()),
            Duration.ofSeconds(3));
    keyspace = get(Keyspace.open(VERTX, ring, resyncs::incrementAndGet));
    messages = new CassandraMessageStore(VERTX, keyspace);
  }

  @AfterEach
  void disconnect() {
    get(keyspace.close().eventually(relay::close).eventually(upstream::close));
  }

  @Test
  void anAppendWhoseAnswerIsLostFindsItsOwnMessage() {
    AtomicInteger writes = new AtomicInteger();
    onRequest =
        request -> {
          if (request.contains("the text") && writes.incrementAndGet() == 1) {
            toCassandra.forEach(NetSocket::pause);
          } else if (request.contains("the client id")) {
            toCassandra.forEach(NetSocket::resume);
          }
        };

    Appended appended = get(append()).orElseThrow();

    assertThat(writes).hasPositiveValue();
    assertThat(appended.repeat()).isFalse();
    assertThat(get(messages.range(couple.id(), 1, 9))).containsExactly(appended.message());
  }

  @Test
  void anOutageGivesRefusalsThenAResyncAndNeedsNoRestart() {
    onRequest =
        request -> {
          if (request.contains("the text")) {
            cut = true;
            toCassandra.forEach(NetSocket::close);
          }
        };
    assertThatThrownBy(() -> get(append())).hasMessage("the database is unavailable");
    eventually(() -> assertThat(keyspace.isReachable()).isFalse());
    assertThat(messages.range(couple.id(), 1, 9).cause()).isInstanceOf(Refusal.class);

    onRequest = request -> {};
    cut = false;

    eventually(() -> assertThat(resyncs).hasPositiveValue());
    assertThat(get(append()).orElseThrow().message().seq()).isEqualTo(1);
  }

  private Future<Optional<Appended>> append() {
    return messages.append(
        new Draft(couple.id(), couple.low(), "the client id", "the text"), now());
  }

  private void pass(NetSocket pod) {
    if (cut) {
      pod.close();
      return;
    }
    pod.pause();
    upstream
        .connect(TestCassandra.NODE.getPort(), TestCassandra.NODE.getHostString())
        .onSuccess(
            node -> {
              toCassandra.add(node);
              node.handler(pod::write).closeHandler(closed -> pod.close());
              pod.handler(
                      request -> {
                        node.write(request);
                        onRequest.accept(request.toString(ISO_8859_1));
                      })
                  .resume();
            });
  }
}
