package kindling.safety;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.PUT;

import io.vertx.core.Future;
import java.util.List;
import kindling.api.Endpoint;
import kindling.api.Reply;
import kindling.api.Request;
import kindling.core.Position;
import org.jspecify.annotations.Nullable;

/** Block, unblock and the block list. */
public final class BlockRoutes {
  private final Blocks blocks;

  public BlockRoutes(Blocks blocks) {
    this.blocks = blocks;
  }

  public List<Endpoint> endpoints() {
    return List.of(
        Endpoint.user(GET, "/v1/blocks", this::list),
        Endpoint.user(PUT, "/v1/blocks/{userId}", this::block),
        Endpoint.user(DELETE, "/v1/blocks/{userId}", this::unblock));
  }

  private Future<Reply> list(Request request) {
    return blocks
        .list(request.user(), request.cursor(), request.limit(20))
        .map(page -> Reply.ok(new BlockPage(page.items(), page.next())));
  }

  private Future<Reply> block(Request request) {
    return blocks.block(request.user(), request.path("userId").userId()).map(Reply.noContent());
  }

  private Future<Reply> unblock(Request request) {
    return blocks.unblock(request.user(), request.path("userId").userId()).map(Reply.noContent());
  }

  record BlockPage(List<Blocks.Entry> blocks, @Nullable Position next) {}
}
