package kindling.app;

import kindling.account.AccountStore;
import kindling.account.CodeStore;
import kindling.account.SessionStore;
import kindling.chat.MessageStore;
import kindling.core.RateLimiter;
import kindling.deck.DeckStore;
import kindling.deck.GeoIndex;
import kindling.match.PairStore;
import kindling.notify.Notifier;
import kindling.notify.Presence;
import kindling.photo.PhotoJournal;
import kindling.profile.ProfileStore;
import kindling.safety.BlockStore;
import kindling.swipe.LikeCap;
import kindling.swipe.LikeLog;
import kindling.swipe.SwipeStore;

/** Everything that differs between the modes. */
record Stores(
    AccountStore accounts,
    CodeStore codes,
    SessionStore sessions,
    ProfileStore profiles,
    GeoIndex geoIndex,
    DeckStore decks,
    SwipeStore swipes,
    LikeLog likeLog,
    LikeCap likeCap,
    PairStore pairs,
    MessageStore messages,
    BlockStore blocks,
    PhotoJournal photoJournal,
    RateLimiter limiter,
    Notifier notifier,
    Presence presence,
    Health health) {}
