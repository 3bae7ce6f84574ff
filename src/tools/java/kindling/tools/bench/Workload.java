package kindling.tools.bench;

import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** One kind of traffic. It runs on one event loop. */
interface Workload {
  /** Connects, and gives one operation per simulated client, to be repeated back to back. */
  Future<List<Supplier<Future<?>>>> clients();

  /** A query for a count, and by how much what was acknowledged must have raised it. */
  Map<String, Long> acknowledged();
}
