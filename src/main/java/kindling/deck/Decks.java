package kindling.deck;

import io.vertx.core.Future;
import java.util.List;
import kindling.core.Chore;
import kindling.core.Code;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.profile.Card;
import kindling.profile.Cards;
import kindling.profile.Listing;
import kindling.profile.Profile;
import kindling.profile.Profiles;
import kindling.swipe.Swipe;
import kindling.swipe.Swiping;

/** Serves decks. A fetch only peeks, so a lost response loses nobody. */
public final class Decks implements Swiping.Listener {
  private final DeckStore store;
  private final Screen screen;
  private final Refiller refiller;
  private final Profiles profiles;
  private final Cards cards;

  public Decks(DeckStore store, Screen screen, Refiller refiller, Profiles profiles, Cards cards) {
    this.store = store;
    this.screen = screen;
    this.refiller = refiller;
    this.profiles = profiles;
    this.cards = cards;
  }

  /** The top of a person's deck; empty only when nobody is left. */
  public Future<List<Card>> top(UserId user, int limit) {
    return profiles.find(user).compose(profile -> top(profile, limit));
  }

  /** Only saves work: should it fail, the next fetch finds the swipe in the record. */
  @Override
  public void swiped(Swipe swipe) {
    store
        .markSeen(swipe.swiper(), List.of(swipe.target()))
        .onFailure(failure -> Chore.report("Taking a card off a deck", failure));
  }

  private Future<List<Card>> top(Profile profile, int limit) {
    Listing viewer = profile.requireListing();
    if (profile.paused()) {
      throw new Refusal(Code.PROFILE_PAUSED, "your profile is paused");
    }
    profiles.noteActivity(profile);
    return new Deal(viewer, limit, store, screen, refiller)
        .run()
        .map(hand -> hand.stream().map(shown -> cards.of(shown, viewer.place())).toList());
  }
}
