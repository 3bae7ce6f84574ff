package kindling.demo;

import static io.vertx.core.Future.succeededFuture;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;
import static java.util.stream.Collectors.toSet;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.io.PrintStream;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import kindling.account.Account;
import kindling.account.Accounts;
import kindling.api.Endpoint;
import kindling.api.Input;
import kindling.api.Reply;
import kindling.api.Request;
import kindling.chat.Chat;
import kindling.core.Futures;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.notify.Event;
import kindling.notify.Notifier;
import kindling.profile.Cards;
import kindling.profile.Place;
import kindling.profile.Profile;
import kindling.profile.ProfileRules;
import kindling.profile.Profiles;
import kindling.swipe.Swipe;
import kindling.swipe.Swiping;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The demo city: seeds its people, has them respond, and lets a visitor play any of them. */
public final class Demo implements Swiping.Listener {
  /** Where the people live. */
  public record City(String city, double lat, double lon) {}

  public static final City CITY = new City("Lisbon", 38.7223, -9.1393);

  private static final Logger LOG = LoggerFactory.getLogger(Demo.class);
  private static final int SEED_STEP = 100;
  private static final int FEATURED = 12;

  private final Vertx vertx;
  private final Accounts accounts;
  private final Profiles profiles;
  private final Cards cards;
  private final Clock clock;
  private final Population population;
  private final List<UserId> featured;
  // Everyone but the featured, who are for visitors to play and so never speak by themselves.
  private final Set<UserId> scripted;
  private volatile @Nullable Actors actors;

  public Demo(
      Vertx vertx,
      Accounts accounts,
      Profiles profiles,
      Cards cards,
      ProfileRules rules,
      String secret,
      Clock clock) {
    this.vertx = vertx;
    this.accounts = accounts;
    this.profiles = profiles;
    this.cards = cards;
    this.clock = clock;
    this.population = new Population(rules.genders(), secret);
    this.featured = IntStream.range(0, FEATURED).mapToObj(population::idOf).toList();
    this.scripted =
        IntStream.range(FEATURED, Population.SIZE).mapToObj(population::idOf).collect(toSet());
  }

  /** Adds whoever is missing, so a seeding that was cut short is finished by the next. */
  public Future<Void> seed(PrintStream progress, BooleanSupplier cancelled) {
    ProgressBar bar = new ProgressBar(progress, "Seeding " + CITY.city(), Population.SIZE);
    AtomicInteger done = new AtomicInteger();
    return Futures.repeat(
        () -> {
          List<Integer> numbers =
              IntStream.range(done.get(), done.addAndGet(SEED_STEP)).boxed().toList();
          return Futures.all(
                  numbers, number -> settle(population.resident(number, clock.instant())))
              .onSuccess(settled -> bar.show(done.get()))
              .map(settled -> done.get() < Population.SIZE && !cancelled.getAsBoolean());
        });
  }

  /** From now on the people respond, through the public API at this address. */
  public void answerThrough(URI server) {
    actors = new Actors(vertx, accounts, server);
  }

  @Override
  public void swiped(Swipe swipe) {
    if (swipe.isLike()) {
      act(swipe.target(), swipe.swiper(), cast -> cast.likeBack(swipe.target(), swipe.swiper()));
    }
  }

  /** The same notifier, except that generated people also answer the messages it carries. */
  public Notifier overhearing(Notifier notifier) {
    return new Notifier() {
      @Override
      public void push(UserId user, Event event) {
        notifier.push(user, event);
        if (event instanceof Chat.Sent sent) {
          act(user, sent.message().senderId(), cast -> cast.answer(user, sent.message()));
        }
      }

      @Override
      public void recheckSessions(UserId user) {
        notifier.recheckSessions(user);
      }
    };
  }

  public List<Endpoint> endpoints() {
    return List.of(
        Endpoint.anyone(GET, "/v1/demo/people", request -> people()),
        Endpoint.anyone(POST, "/v1/demo/sign-in", this::signIn),
        Endpoint.anyone(POST, "/v1/demo/couple", request -> couple()));
  }

  private void act(UserId actor, UserId prompter, Function<Actors, Future<?>> part) {
    Actors cast = actors;
    if (cast != null && scripted.contains(actor) && !scripted.contains(prompter)) {
      part.apply(cast).onFailure(failure -> LOG.debug("A demo person missed their cue", failure));
    }
  }

  private Future<Reply> people() {
    Place centre = Place.around(CITY.lat(), CITY.lon());
    return Futures.all(featured, id -> profiles.find(id).map(profile -> cards.of(profile, centre)))
        .map(people -> Reply.ok(Map.of("people", people)));
  }

  private Future<Reply> signIn(Request request) {
    Optional<UserId> chosen = request.json("userId").optional("userId", Input::userId);
    if (chosen.isPresent() && !featured.contains(chosen.get())) {
      throw Refusal.notFound("demo person");
    }
    Future<UserId> user =
        chosen.isPresent() ? succeededFuture(chosen.get()) : settle(Profile.blank(UserId.random()));
    return user.compose(accounts::signIn).map(Reply::ok);
  }

  private Future<Reply> couple() {
    return Futures.all(
            List.of(0, 1),
            which -> settle(population.newcomer(which, clock.instant())).compose(accounts::signIn))
        .map(people -> Reply.created(Map.of("people", people)));
  }

  private Future<UserId> settle(Profile profile) {
    return accounts.provision(
        new Account(profile.id(), null, null), old -> old.version() == 0 ? profile : old);
  }
}
