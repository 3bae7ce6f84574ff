package kindling.app;

import com.google.common.net.HostAndPort;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import kindling.account.Sessions;
import kindling.api.Endpoint;
import kindling.core.Bus;
import kindling.core.Futures;
import kindling.core.StartupException;
import kindling.edge.Dispatcher;
import kindling.edge.EdgeSettings;
import kindling.edge.EdgeVerticle;
import kindling.edge.Gatekeeper;
import kindling.edge.Routing;
import kindling.edge.SocketServices;
import kindling.notify.Switchboard;
import kindling.store.local.LocalRateLimiter;

/** A whole Kindling. Starting and closing block; a close during the start waits for it. */
public final class Server implements AutoCloseable {
  private final Settings settings;
  private final boolean demo;
  private final Clock clock;
  private final Lifecycle lifecycle = new Lifecycle();
  private final CompletableFuture<String> aborted = new CompletableFuture<>();
  private final List<Endpoint> endpoints = new ArrayList<>();
  private volatile boolean stopping;

  public Server(Settings settings, boolean demo, Clock clock) {
    this.settings = settings;
    this.demo = demo;
    this.clock = clock;
  }

  /** Returns the server's address once it is ready. If this throws, the caller still closes. */
  public synchronized URI start() {
    Platform platform = platform();
    Stores stores = settings.mode() == Mode.SOLO ? Solo.open(platform) : Cluster.open(platform);
    stores.health().publish(platform.meters());
    Features features = new Features(platform, stores);
    features
        .demo()
        .ifPresent(
            city -> Lifecycle.await("cannot seed the demo", city.seed(System.err, () -> stopping)));
    if (stopping) {
      throw new StartupException("stopped before it was ready");
    }
    endpoints.addAll(features.endpoints());
    endpoints.addAll(new OperationsRoutes(platform, stores.health(), () -> stopping).endpoints());
    int port = listen(platform, routing(platform, stores, features.sessions()));
    lifecycle.own(() -> Drain.over(settings.drain(), platform.switchboard().allLines()));
    URI address = URI.create("http://" + HostAndPort.fromParts(settings.edge().host(), port));
    features.demo().ifPresent(city -> city.answerThrough(address));
    return address;
  }

  public List<Endpoint> endpoints() {
    return List.copyOf(endpoints);
  }

  /** Blocks until the server can no longer serve correctly, and says why. */
  String awaitAbort() {
    return aborted.join();
  }

  @Override
  public void close() {
    stopping = true;
    synchronized (this) {
      lifecycle.close();
    }
  }

  private Platform platform() {
    DataDirectory directory = lifecycle.own(DataDirectory.open(settings.dataDir()));
    Vertx vertx =
        Vertx.vertx(
            new VertxOptions()
                .setEventLoopPoolSize(settings.capacity().eventLoops())
                .setPreferNativeTransport(true)
                .setFileSystemOptions(
                    new FileSystemOptions()
                        .setFileCacheDir(
                            directory.emptyFolder("unpacked").resolve("files").toString())));
    lifecycle.onStop(vertx::close);
    Switchboard switchboard = new Switchboard(settings.sockets().perUser());
    return new Platform(
        settings,
        demo,
        settings.auth().secret().orElseGet(() -> directory.secret("signing-key")),
        clock,
        vertx,
        new Bus(vertx, settings.capacity().maxPending()),
        switchboard,
        meters(switchboard),
        directory,
        lifecycle,
        aborted::complete);
  }

  private static PrometheusMeterRegistry meters(Switchboard switchboard) {
    PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    List.of(
            new JvmMemoryMetrics(),
            new ProcessorMetrics(),
            new FileDescriptorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(meters));
    Gauge.builder("kindling.people.online", switchboard::peopleOnline).register(meters);
    return meters;
  }

  private Routing routing(Platform platform, Stores stores, Sessions sessions) {
    // This limit shields the process, so it is counted here even when the others are shared.
    Gatekeeper gatekeeper =
        new Gatekeeper(
            sessions,
            settings.auth().keys(),
            new LocalRateLimiter(),
            settings.limits().requests(),
            clock);
    return new Routing(
        endpoints,
        new Dispatcher(platform.vertx(), gatekeeper, settings.edge(), platform.meters()),
        new SocketServices(
            gatekeeper,
            platform.switchboard(),
            stores.presence(),
            platform.bus(),
            settings.sockets().timing(),
            platform.meters(),
            clock),
        settings.edge().corsOrigins(),
        settings.photos().origins());
  }

  private int listen(Platform platform, Routing routing) {
    EdgeSettings edge = settings.edge();
    AtomicInteger connections = new AtomicInteger();
    Gauge.builder("kindling.connections", connections::get).register(platform.meters());
    List<EdgeVerticle> verticles =
        Stream.generate(() -> new EdgeVerticle(edge, routing, connections))
            .limit(settings.capacity().eventLoops())
            .toList();
    List<String> deployments =
        Lifecycle.await(
            "cannot listen on " + edge.host() + " port " + edge.port(),
            Futures.all(verticles, platform.vertx()::deployVerticle));
    lifecycle.onStop(
        edge.shutdownGrace().plusSeconds(5),
        () -> Futures.all(deployments, platform.vertx()::undeploy));
    return verticles.get(0).port();
  }
}
