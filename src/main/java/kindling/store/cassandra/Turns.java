package kindling.store.cassandra;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.Supplier;
import kindling.core.Futures;
import kindling.core.Refusal;
import kindling.match.MatchId;

/**
 * Runs one pair's conditional writes one after another. Paxos rounds on a partition undo each
 * other's progress, so this leaves one contender per pod instead of one per caller.
 */
final class Turns {
  static final int MAX_PER_PAIR = 256;
  private static final int MAX_IN_ALL = 20_000;

  private final Vertx vertx;
  private final Map<MatchId, Queue<Promise<Void>>> lines = new HashMap<>();
  private int size;

  Turns(Vertx vertx) {
    this.vertx = vertx;
  }

  <T> Future<T> take(MatchId pair, Supplier<Future<T>> work) {
    return join(pair).compose(turn -> Futures.attempt(work).andThen(done -> leave(pair)));
  }

  private synchronized Future<Void> join(MatchId pair) {
    if (size == MAX_IN_ALL) {
      return failedFuture(Refusal.overloaded());
    }
    Queue<Promise<Void>> line = lines.computeIfAbsent(pair, first -> new ArrayDeque<>());
    if (line.size() == MAX_PER_PAIR) {
      return failedFuture(Refusal.overloaded());
    }
    Promise<Void> turn = Futures.promiseHere();
    line.add(turn);
    size++;
    return line.size() == 1 ? succeededFuture() : turn.future();
  }

  private synchronized void leave(MatchId pair) {
    Queue<Promise<Void>> line = requireNonNull(lines.get(pair));
    line.remove();
    size--;
    Promise<Void> next = line.peek();
    if (next == null) {
      lines.remove(pair);
    } else {
      // Not from here: that would hold the lock, and recurse when a whole line is refused at once.
      vertx.runOnContext(soon -> next.complete());
    }
  }
}
