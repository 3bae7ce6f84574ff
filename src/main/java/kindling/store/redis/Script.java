package kindling.store.redis;

import static io.vertx.core.Future.failedFuture;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.List;
import java.util.function.Consumer;

/** A Lua script, which Redis runs atomically. Its text is sent only to a node that lacks it. */
final class Script {
  private final String source;
  private final String digest;

  @SuppressWarnings("deprecation") // Redis names scripts by their SHA-1.
  Script(String source) {
    this.source = source;
    this.digest = Hashing.sha1().hashString(source, UTF_8).toString();
  }

  Future<Response> run(RedisLink link, List<String> keys, Consumer<Request> arguments) {
    return link.send(call(Command.EVALSHA, digest, keys, arguments))
        .recover(
            failure ->
                String.valueOf(failure.getMessage()).startsWith("NOSCRIPT")
                    ? link.send(call(Command.EVAL, source, keys, arguments))
                    : failedFuture(failure));
  }

  private static Request call(
      Command command, String script, List<String> keys, Consumer<Request> arguments) {
    Request request = Request.cmd(command).arg(script).arg(keys.size());
    keys.forEach(request::arg);
    arguments.accept(request);
    return request;
  }
}
