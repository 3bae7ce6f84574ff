package kindling.app;

import io.vertx.core.Deployable;
import io.vertx.core.DeploymentOptions;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import kindling.account.Accounts;
import kindling.account.Mailer;
import kindling.account.ProvisioningRoutes;
import kindling.account.Sessions;
import kindling.account.SignInCodes;
import kindling.account.SignInRoutes;
import kindling.api.Endpoint;
import kindling.chat.Chat;
import kindling.chat.ChatRoutes;
import kindling.chat.ChatVerticle;
import kindling.core.Bus;
import kindling.deck.DeckRoutes;
import kindling.deck.DeckVerticle;
import kindling.deck.Decks;
import kindling.deck.Ranker;
import kindling.deck.Refiller;
import kindling.deck.Screen;
import kindling.demo.Demo;
import kindling.match.MatchRoutes;
import kindling.match.MatchVerticle;
import kindling.match.Matches;
import kindling.notify.Notifier;
import kindling.notify.NotifyVerticle;
import kindling.profile.Cards;
import kindling.profile.PhotoLinks;
import kindling.profile.ProfileReader;
import kindling.profile.ProfileRoutes;
import kindling.profile.Profiles;
import kindling.safety.BlockRoutes;
import kindling.safety.Blocks;
import kindling.store.mail.FileMailer;
import kindling.store.mail.SmtpMailer;
import kindling.swipe.LikeGate;
import kindling.swipe.Matchmaker;
import kindling.swipe.SwipeRoutes;
import kindling.swipe.SwipeVerticle;
import kindling.swipe.Swiping;

/** The rules, wired to whichever stores they are given. */
final class Features {
  private final Platform platform;
  private final Stores stores;
  private final Settings settings;
  private final Clock clock;
  private final Bus bus;

  private final Notifier notifier;
  private final Profiles profiles;
  private final Cards cards;
  private final Sessions sessions;
  private final Accounts accounts;
  private final Matches matches;
  private final Optional<Demo> demo;

  private final List<Endpoint> endpoints = new ArrayList<>();

  Features(Platform platform, Stores stores) {
    this.platform = platform;
    this.stores = stores;
    this.settings = platform.settings();
    this.clock = platform.clock();
    this.bus = platform.bus();

    this.profiles = new Profiles(stores.profiles(), clock);
    PhotoFeature photos = new PhotoFeature(platform, stores, profiles);
    this.cards = new Cards(photos.links(), clock);
    this.sessions =
        new Sessions(
            stores.sessions(),
            stores.notifier(),
            platform.secret(),
            settings.auth().lifetimes(),
            clock);
    this.accounts = new Accounts(stores.accounts(), sessions, profiles, clock);
    this.demo = platform.demo() ? Optional.of(newDemo()) : Optional.empty();
    this.notifier = demo.map(city -> city.overhearing(stores.notifier())).orElse(stores.notifier());
    this.matches = new Matches(stores.pairs(), profiles, cards, notifier, clock);

    deploy(1, () -> new NotifyVerticle(bus, platform.switchboard()));
    // The busiest first, since a router tries its routes in order.
    addSwipes(addDecks());
    addChat();
    addMatches();
    endpoints.addAll(photos.endpoints());
    addAccounts(photos.links());
    demo.ifPresent(city -> endpoints.addAll(city.endpoints()));
  }

  List<Endpoint> endpoints() {
    return endpoints;
  }

  Sessions sessions() {
    return sessions;
  }

  Optional<Demo> demo() {
    return demo;
  }

  private Demo newDemo() {
    return new Demo(
        platform.vertx(), accounts, profiles, cards, settings.profile(), platform.secret(), clock);
  }

  private Decks addDecks() {
    Decks decks =
        new Decks(
            stores.decks(),
            new Screen(stores.swipes(), stores.pairs(), profiles, settings.profile(), clock),
            new Refiller(
                stores.geoIndex(), stores.decks(), stores.swipes(), Ranker.BY_RECENCY, clock),
            profiles,
            cards);
    deploy(settings.capacity().eventLoops(), () -> new DeckVerticle(bus, decks));
    endpoints.addAll(
        new DeckRoutes(bus, stores.limiter(), settings.limits().decks(), clock).endpoints());
    return decks;
  }

  private void addSwipes(Decks decks) {
    Matchmaker matchmaker = new Matchmaker(stores.swipes(), matches, clock);
    LikeGate likeGate =
        new LikeGate(
            profiles,
            stores.swipes(),
            stores.likeCap(),
            stores.likeLog(),
            settings.limits().likesPerDay());
    List<Swiping.Listener> listeners = new ArrayList<>(List.of(decks));
    demo.ifPresent(listeners::add);
    Swiping swiping =
        new Swiping(stores.limiter(), settings.limits().swipes(), likeGate, matchmaker, listeners);
    deploy(1, () -> new SwipeVerticle(bus, swiping));
    platform.lifecycle().own(stores.likeLog().reconcileWith(matchmaker::reconcile));
    endpoints.addAll(new SwipeRoutes(bus, clock).endpoints());
  }

  private void addChat() {
    Chat chat =
        new Chat(
            stores.messages(),
            matches,
            notifier,
            stores.limiter(),
            settings.limits().messages(),
            clock);
    deploy(1, () -> new ChatVerticle(bus, chat));
    endpoints.addAll(new ChatRoutes(bus).endpoints());
  }

  private void addMatches() {
    deploy(1, () -> new MatchVerticle(bus, matches));
    endpoints.addAll(new MatchRoutes(bus).endpoints());
    endpoints.addAll(
        new BlockRoutes(new Blocks(stores.blocks(), matches, profiles, clock)).endpoints());
  }

  private void addAccounts(PhotoLinks photoLinks) {
    ProfileReader reader = new ProfileReader(settings.profile(), clock);
    SignInCodes codes =
        new SignInCodes(
            stores.codes(),
            mailer(),
            stores.limiter(),
            settings.limits().signIn(),
            platform.secret(),
            clock);
    endpoints.addAll(
        new ProfileRoutes(profiles, reader, settings.profile(), photoLinks).endpoints());
    endpoints.addAll(new SignInRoutes(codes, accounts, sessions).endpoints());
    endpoints.addAll(new ProvisioningRoutes(accounts, sessions, reader).endpoints());
  }

  private Mailer mailer() {
    if (settings.mail().isPresent()) {
      return new SmtpMailer(platform.vertx(), settings.mail().get());
    }
    FileMailer files = new FileMailer(platform.vertx(), platform.directory().folder("mail"));
    platform.repeat("Deleting old mail", Duration.ofHours(1), files::deleteOld);
    return files;
  }

  private void deploy(int instances, Supplier<? extends Deployable> verticle) {
    platform
        .vertx()
        .deployVerticle(verticle, new DeploymentOptions().setInstances(instances))
        .await();
  }
}
