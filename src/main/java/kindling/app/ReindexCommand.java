package kindling.app;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import kindling.core.Chore;
import kindling.core.StartupException;
import kindling.store.elastic.IndexKeeper;
import kindling.store.postgres.PgProfileStore;
import kindling.store.postgres.Schema;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code reindex}: needs no data directory, so it can run beside a pod. */
@Command(
    name = "reindex",
    description = "Rebuilds a cluster's search index, and swaps it in while the pods serve.")
final class ReindexCommand implements Runnable {
  @Mixin ConfigOption config = new ConfigOption();

  @Override
  public void run() {
    Settings settings = Settings.from(config.over(SettingValues.defaults()));
    if (settings.mode() != Mode.CLUSTER) {
      throw new StartupException(
          "reindex needs mode to be cluster; a solo server rebuilds its index at every start");
    }
    try (Lifecycle lifecycle = new Lifecycle()) {
      Vertx vertx = Vertx.vertx();
      lifecycle.onStop(vertx::close);
      PostgresLink postgres =
          PostgresLink.to(settings.postgres().server().orElseThrow(), 2, vertx, lifecycle);
      // The wrong database would replace the index with the wrong people, or with nobody.
      postgres.watch(connection -> Schema.require(connection, Schema.Kind.CLUSTER), () -> {});
      IndexKeeper keeper =
          ElasticStores.connect(settings, vertx, lifecycle, new PgProfileStore(postgres.database()))
              .keeper();
      Future<Void> rebuilt = keeper.rebuild();
      // Pods delete a build whose builder has gone silent.
      lifecycle.own(
          Chore.start(vertx, "Tending the search index", IndexKeeper.PAUSE, keeper::tend));
      Lifecycle.await("cannot rebuild the search index", rebuilt);
    }
    System.out.println("The new search index is serving");
  }
}
