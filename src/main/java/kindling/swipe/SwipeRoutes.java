package kindling.swipe;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.vertx.core.Future;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kindling.api.Endpoint;
import kindling.api.Input;
import kindling.api.Problem;
import kindling.api.Reply;
import kindling.api.Request;
import kindling.core.Bus;
import kindling.core.Code;
import kindling.core.Futures;
import kindling.core.UserId;
import kindling.match.Match;
import org.jspecify.annotations.Nullable;

/** Swipes, one at a time or as a phone's offline queue. */
public final class SwipeRoutes {
  private static final int MAX_BATCH = 30;
  private static final List<String> DECISIONS = List.of("like", "pass");
  private static final Reply NO_MATCH = Reply.ok(new Outcome(null));

  private final Bus bus;
  private final Clock clock;

  public SwipeRoutes(Bus bus, Clock clock) {
    this.bus = bus;
    this.clock = clock;
  }

  public List<Endpoint> endpoints() {
    return List.of(
        Endpoint.user(PUT, "/v1/swipes/{userId}", this::single),
        Endpoint.user(POST, "/v1/swipes", this::batch));
  }

  private Future<Reply> single(Request request) {
    Swipe swipe = read(request.user(), request.path("userId"), request.json("decision"));
    return bus.ask(SwipeVerticle.SWIPE, swipe)
        .map(match -> match.isPresent() ? Reply.ok(new Outcome(match.get())) : NO_MATCH);
  }

  private Future<Reply> batch(Request request) {
    List<Swipe> swipes =
        request
            .json("swipes")
            .get("swipes")
            .list(
                0,
                MAX_BATCH,
                item -> read(request.user(), item.get("userId"), item.only("userId", "decision")));
    // All run at once, except that swipes on the same person keep the order they were made in.
    Map<UserId, Future<Result>> latest = new HashMap<>();
    return Futures.all(
            swipes,
            swipe ->
                latest.compute(
                    swipe.target(),
                    (target, earlier) ->
                        earlier == null
                            ? resultOf(swipe)
                            : earlier.compose(done -> resultOf(swipe))))
        .map(results -> Reply.ok(new Results(results)));
  }

  private Future<Result> resultOf(Swipe swipe) {
    return bus.ask(SwipeVerticle.SWIPE, swipe)
        .map(match -> new Result(swipe.target(), 200, match.orElse(null), null, null))
        .otherwise(failure -> Result.refused(swipe.target(), Problem.of(failure)));
  }

  private Swipe read(UserId swiper, Input target, Input body) {
    boolean like = body.get("decision").oneOf(DECISIONS).equals("like");
    return new Swipe(
        swiper, target.userId(), like ? Decision.LIKE : Decision.PASS, clock.instant());
  }

  record Outcome(@Nullable Match match) {}

  record Results(List<Result> results) {}

  record Result(
      UserId userId,
      int status,
      @Nullable Match match,
      @JsonInclude(NON_NULL) @Nullable Code code,
      @JsonInclude(NON_NULL) @Nullable Long retryAfter) {

    static Result refused(UserId target, Problem problem) {
      return new Result(target, problem.status(), null, problem.code(), problem.retryAfter());
    }
  }
}
