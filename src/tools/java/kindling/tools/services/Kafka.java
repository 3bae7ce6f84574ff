package kindling.tools.services;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One Kafka broker that is its own controller. It does not create topics on first use. */
public record Kafka(String bootstrapServers, ManagedProcess process) implements Service {
  private static final String SETTINGS =
      """
      process.roles=broker,controller
      node.id=1
      listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
      advertised.listeners=PLAINTEXT://%1$s
      controller.quorum.voters=1@%2$s
      controller.listener.names=CONTROLLER
      log.dirs=data
      auto.create.topics.enable=false
      offsets.topic.replication.factor=1
      offsets.topic.num.partitions=1
      transaction.state.log.replication.factor=1
      transaction.state.log.min.isr=1
      group.initial.rebalance.delay.ms=0
      log.cleaner.dedupe.buffer.size=16777216
      # After a kill, a start has to wait for the old session to expire.
      broker.session.timeout.ms=4000
      broker.heartbeat.interval.ms=500
      """;

  // The arguments are the java command. The cluster id is fixed, so that clients outlast a wipe.
  private static final String FORMAT_AND_RUN =
      """
      [ -e data/meta.properties ] ||
        "$@" kafka.tools.StorageTool format -t a2luZGxpbmctbG9jYWwtMQ -c server.properties || exit
      exec "$@" kafka.Kafka server.properties
      """;

  public static Kafka in(Launcher launcher) throws IOException {
    Home home = launcher.home("kafka");
    String broker = Ports.LOOPBACK + ":" + home.port("client");
    String controller = Ports.LOOPBACK + ":" + home.port("controller");
    home.write("server.properties", SETTINGS.formatted(broker, controller));
    List<String> words = new ArrayList<>(List.of("sh", "-c", FORMAT_AND_RUN, "kafka"));
    words.addAll(Jdk.command(home, 384, Programs.mavenArtifacts("kafka")));
    Probe ready = home.log().contains("Kafka Server started");
    return new Kafka(broker, home.process(new ProcessBuilder(words), ready));
  }

  @Override
  public void start() throws IOException {
    process.start();
  }
}
