package kindling.store.local;

import static io.vertx.core.Future.succeededFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.function.Function;
import java.util.function.Predicate;
import kindling.core.Futures;

/**
 * A read-through cache that holds the load itself. Forgetting a key therefore also discards a load
 * under way, which may have read the state before a write.
 */
final class LoadingMap<K, V> {
  private final Cache<K, Future<V>> loads;

  LoadingMap(Caffeine<Object, Object> bounds) {
    this.loads = bounds.build();
  }

  Future<V> get(K key, Function<K, Future<V>> loader) {
    Future<V> load = loads.get(key, loader);
    if (load.succeeded()) {
      // A fresh future, since the stored one would call back on its first caller's event loop.
      return succeededFuture(load.result());
    }
    Promise<V> loaded = Futures.promiseHere();
    load.onFailure(failure -> loads.asMap().remove(key, load)).onComplete(loaded);
    return loaded.future();
  }

  void forget(K key) {
    loads.invalidate(key);
  }

  void forgetUnless(K key, Predicate<V> current) {
    loads
        .asMap()
        .computeIfPresent(
            key, (same, load) -> load.succeeded() && current.test(load.result()) ? load : null);
  }

  void forgetAll() {
    loads.invalidateAll();
  }
}
