package kindling.store.cassandra;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import kindling.core.Futures;
import kindling.core.Position;
import kindling.core.UserId;
import kindling.match.Couple;
import kindling.match.MatchId;
import kindling.match.Pair;
import kindling.match.PairStore;

/**
 * Pairs. Paxos decides a pair's state; the two match lists follow it, and every rerun mends them.
 */
public final class CassandraPairStore implements PairStore {
  private static final String OPEN =
      """
      UPDATE pairs SET low = ?, high = ?, matched_at = ?, last_seq = 0, low_read_seq = 0, high_read_seq = 0
      WHERE id = ? IF matched_at = null AND closure = null
      """;
  private static final String CLOSE =
      "UPDATE pairs SET low = ?, high = ?, closed_at = ?, closure = ? WHERE id = ? IF closure = null";
  // A pair never reopens, so a late rerun of its opening must lose to its closing.
  private static final long OPENED = 1;
  private static final long CLOSED = 2;

  private final Keyspace keyspace;
  private final PairLog log;
  private final Pointers lists;

  public CassandraPairStore(Keyspace keyspace, PairLog log) {
    this.keyspace = keyspace;
    this.log = log;
    this.lists = new Pointers(keyspace, "matches_by_user");
  }

  @Override
  public Future<Optional<Pair>> open(Couple couple, Instant now) {
    MatchId id = couple.id();
    return ensure(
            id, PairRow::exists, OPEN, couple.low().uuid(), couple.high().uuid(), now, id.uuid())
        .compose(
            row -> row.active().map(this::list).orElseGet(Future::succeededFuture).map(row.pair()));
  }

  @Override
  public Future<Optional<Pair>> find(MatchId id) {
    return PairRow.find(keyspace, id).map(PairRow::pair);
  }

  @Override
  public Future<Boolean> close(Couple couple, Instant now) {
    Closure closure = new Closure(UUID.randomUUID(), couple, now, null);
    return log.closing(closure).compose(logged -> close(closure));
  }

  @Override
  public Future<List<Pair>> activeOf(UserId user, Position after, int limit) {
    return lists.follow(
        user,
        after,
        limit,
        entry -> PairRow.find(keyspace, new MatchId(entry.id())).map(PairRow::active));
  }

  @Override
  public Future<Set<UserId>> pairedAmong(UserId user, List<UserId> others) {
    return Cql.inChunks(
        others,
        chunk ->
            Futures.all(chunk, other -> pairedWith(user, other))
                .map(found -> found.stream().flatMap(Optional::stream).toList()));
  }

  /** Says whether this closure ended a match, and says the same on every rerun. */
  Future<Boolean> close(Closure closure) {
    Couple couple = closure.couple();
    MatchId id = couple.id();
    return ensure(
            id,
            row -> row.closure() != null,
            CLOSE,
            couple.low().uuid(),
            couple.high().uuid(),
            closure.at(),
            closure.id(),
            id.uuid())
        .compose(
            row ->
                row.pair().isEmpty()
                    ? succeededFuture(false)
                    : unlist(row.pair().get()).map(closure.id().equals(row.closure())));
  }

  /** Makes a conditional write unless the row is already there, which it can never leave again. */
  private Future<PairRow> ensure(
      MatchId id, Predicate<PairRow> there, String cql, Object... values) {
    return keyspace.settle(
        unsure ->
            PairRow.find(keyspace, id)
                .compose(
                    row ->
                        there.test(row)
                            ? succeededFuture(row)
                            : keyspace
                                .writeIf(cql, values)
                                .compose(applied -> PairRow.find(keyspace, id))));
  }

  private Future<Void> list(Pair pair) {
    return Futures.all(membersOf(pair), user -> lists.add(user, pair.position(), OPENED))
        .compose(listed -> log.matched(pair));
  }

  private Future<?> unlist(Pair pair) {
    return Futures.all(membersOf(pair), user -> lists.remove(user, pair.position(), CLOSED));
  }

  private Future<Optional<UserId>> pairedWith(UserId user, UserId other) {
    return PairRow.find(keyspace, Couple.of(user, other).id())
        .map(row -> row.exists() ? Optional.of(other) : Optional.empty());
  }

  private static List<UserId> membersOf(Pair pair) {
    return List.of(pair.couple().low(), pair.couple().high());
  }
}
