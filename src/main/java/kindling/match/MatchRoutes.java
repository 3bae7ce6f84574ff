package kindling.match;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;

import io.vertx.core.Future;
import java.util.List;
import kindling.api.Endpoint;
import kindling.api.Reply;
import kindling.api.Request;
import kindling.core.Bus;
import kindling.core.Position;
import kindling.match.MatchVerticle.Listed;
import kindling.match.MatchVerticle.Named;
import org.jspecify.annotations.Nullable;

/** One's matches. */
public final class MatchRoutes {
  private final Bus bus;

  public MatchRoutes(Bus bus) {
    this.bus = bus;
  }

  public List<Endpoint> endpoints() {
    return List.of(
        Endpoint.user(GET, "/v1/matches", this::list),
        Endpoint.user(GET, "/v1/matches/{matchId}", this::find),
        Endpoint.user(DELETE, "/v1/matches/{matchId}", this::unmatch));
  }

  private Future<Reply> list(Request request) {
    return bus.ask(
            MatchVerticle.LIST, new Listed(request.user(), request.cursor(), request.limit(20)))
        .map(page -> Reply.ok(new MatchPage(page.items(), page.next())));
  }

  private Future<Reply> find(Request request) {
    return bus.ask(MatchVerticle.FIND, named(request)).map(Reply::ok);
  }

  private Future<Reply> unmatch(Request request) {
    return bus.ask(MatchVerticle.UNMATCH, named(request)).map(Reply.noContent());
  }

  private static Named named(Request request) {
    return new Named(request.user(), MatchId.read(request.path("matchId")));
  }

  record MatchPage(List<Match> matches, @Nullable Position next) {}
}
