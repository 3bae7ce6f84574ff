package kindling.match;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonTypeName;
import io.vertx.core.Future;
import java.time.Clock;
import java.util.Optional;
import kindling.core.Page;
import kindling.core.Position;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.notify.Event;
import kindling.notify.Notifier;
import kindling.profile.Cards;
import kindling.profile.Profile;
import kindling.profile.Profiles;

/** Makes, lists and ends matches, and tells both people. */
public final class Matches {
  /** "It's a Match". It may repeat; clients drop repeats by id. */
  @JsonTypeName("match")
  public record Matched(Match match) implements Event {}

  /** The same for an unmatch and a block, so that nobody learns of being blocked. */
  @JsonTypeName("unmatch")
  public record Unmatched(MatchId matchId) implements Event {}

  private final PairStore pairs;
  private final Profiles profiles;
  private final Cards cards;
  private final Notifier notifier;
  private final Clock clock;

  public Matches(PairStore pairs, Profiles profiles, Cards cards, Notifier notifier, Clock clock) {
    this.pairs = pairs;
    this.profiles = profiles;
    this.cards = cards;
    this.notifier = notifier;
    this.clock = clock;
  }

  /**
   * Matches two people whose likes both stand, unless their pair is closed. Every call announces,
   * since an earlier one may have died between storing and announcing.
   */
  public Future<Optional<Match>> make(UserId liker, UserId liked) {
    return pairs
        .open(Couple.of(liker, liked), clock.instant())
        .map(found -> found.filter(pair -> !pair.closed()))
        .compose(
            active ->
                active.isEmpty()
                    ? succeededFuture(Optional.empty())
                    : announce(active.get(), liked)
                        .compose(theirs -> announce(active.get(), liker))
                        .map(Optional::of));
  }

  /** The pair, if it is active and this person is one of the two. */
  public Future<Pair> requireActive(UserId user, MatchId id) {
    return requireMember(user, id)
        .compose(pair -> pair.closed() ? failedFuture(noSuchMatch()) : succeededFuture(pair));
  }

  public Future<Match> find(UserId user, MatchId id) {
    return requireActive(user, id).compose(pair -> view(pair, user));
  }

  public Future<Page<Match>> list(UserId user, Position after, int limit) {
    return pairs
        .activeOf(user, after, limit + 1)
        .compose(rows -> Page.of(rows, limit, Pair::position).mapEach(pair -> view(pair, user)));
  }

  public Future<Void> unmatch(UserId user, MatchId id) {
    return requireMember(user, id)
        .compose(
            pair ->
                pairs
                    .close(pair.couple(), clock.instant())
                    .onSuccess(ended -> announceEndIf(ended, pair.couple())))
        .mapEmpty();
  }

  /** Closing a pair that never matched stays silent, or it would betray a block. */
  public void announceEndIf(boolean matchEnded, Couple couple) {
    if (matchEnded) {
      announceEnd(notifier, couple);
    }
  }

  public static void announceEnd(Notifier notifier, Couple couple) {
    Event event = new Unmatched(couple.id());
    notifier.push(couple.low(), event);
    notifier.push(couple.high(), event);
  }

  public static Refusal noSuchMatch() {
    return Refusal.notFound("match");
  }

  private Future<Pair> requireMember(UserId user, MatchId id) {
    return pairs
        .find(id)
        .map(found -> found.filter(pair -> pair.couple().includes(user)))
        .map(found -> found.orElseThrow(Matches::noSuchMatch));
  }

  private Future<Match> announce(Pair pair, UserId to) {
    return view(pair, to).onSuccess(match -> notifier.push(to, new Matched(match)));
  }

  private Future<Match> view(Pair pair, UserId viewer) {
    Future<Profile> own = profiles.find(viewer);
    Future<Profile> other = profiles.find(pair.couple().otherThan(viewer));
    return Future.all(own, other)
        .map(both -> cards.of(other.result(), requireNonNull(own.result().place())))
        .map(card -> Match.of(pair, viewer, card));
  }
}
