package kindling.store.redis;

import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import kindling.core.UserId;
import kindling.deck.DeckStore;
import kindling.deck.SeenSet;

/**
 * A queue is a list. A seen-set is one string: the filter's length, the filter, then everyone seen
 * since it was built. So a swipe appends without reading the filter, and pods overwrite nothing.
 */
public final class RedisDeckStore implements DeckStore {
  // Someone who returns later should see who is active by then.
  private static final Duration QUEUE_LIFE = Duration.ofMinutes(30);
  // A set with more appended bytes than this is dropped, and so rebuilt as a compact filter.
  static final int MAX_APPENDED_BYTES = 4096 * 16;

  private static final Script PEEK =
      new Script("return table.concat(redis.call('LRANGE', KEYS[1], 0, -1))");

  private static final Script ENQUEUE =
      new Script(
          """
          local ids, limit, life = ARGV[1], tonumber(ARGV[2]), ARGV[3]
          local queue, queued, added = redis.call('LRANGE', KEYS[1], 0, -1), {}, {}
          for _, id in ipairs(queue) do queued[id] = true end
          for at = 1, #ids, 16 do
            local id = ids:sub(at, at + 15)
            if #queue + #added < limit and not queued[id] then
              queued[id] = true
              added[#added + 1] = id
            end
          end
          if #added > 0 then redis.call('RPUSH', KEYS[1], unpack(added)) end
          return redis.call('PEXPIRE', KEYS[1], life)
          """);

  // Given the seen-set as a second key, it adds them to that too.
  private static final Script REMOVE =
      new Script(
          """
          local ids, limit, seen = ARGV[1], tonumber(ARGV[2]), KEYS[2]
          for at = 1, #ids, 16 do redis.call('LREM', KEYS[1], 1, ids:sub(at, at + 15)) end
          local header = seen and redis.call('GETRANGE', seen, 0, 3) or ''
          if header ~= '' then
            local appended = redis.call('APPEND', seen, ids) - #header - struct.unpack('>I4', header)
            if appended > limit then redis.call('DEL', seen) end
          end
          return 0
          """);

  private final RedisLink link;

  public RedisDeckStore(RedisLink link) {
    this.link = link;
  }

  @Override
  public Future<List<UserId>> queue(UserId user) {
    return PEEK.run(link, List.of(queueKey(user)), call -> {})
        .map(ids -> PackedIds.unpack(ByteBuffer.wrap(ids.toBytes())));
  }

  @Override
  public Future<Void> enqueue(UserId user, List<UserId> candidates) {
    return ENQUEUE
        .run(
            link,
            List.of(queueKey(user)),
            call -> call.arg(PackedIds.pack(candidates)).arg(MAX_QUEUE).arg(QUEUE_LIFE.toMillis()))
        .mapEmpty();
  }

  @Override
  public Future<Void> dequeue(UserId user, List<UserId> candidates) {
    return remove(List.of(queueKey(user)), candidates);
  }

  @Override
  public Future<Void> markSeen(UserId user, List<UserId> candidates) {
    return remove(List.of(queueKey(user), seenKey(user)), candidates);
  }

  @Override
  public Future<Optional<SeenSet>> seenSet(UserId user) {
    return link.send(Request.cmd(Command.GET).arg(seenKey(user)))
        .map(found -> Optional.ofNullable(found).map(value -> readSeenSet(value.toBytes())));
  }

  @Override
  public Future<Void> putSeenSet(UserId user, SeenSet seen) {
    byte[] filter = seen.toBytes();
    ByteBuffer value =
        ByteBuffer.allocate(Integer.BYTES + filter.length).putInt(filter.length).put(filter);
    return link.send(
            Request.cmd(Command.SET)
                .arg(seenKey(user))
                .arg(value.array())
                .arg("PX")
                .arg(SeenSet.LIFE.toMillis()))
        .mapEmpty();
  }

  private Future<Void> remove(List<String> keys, List<UserId> candidates) {
    return REMOVE
        .run(link, keys, call -> call.arg(PackedIds.pack(candidates)).arg(MAX_APPENDED_BYTES))
        .mapEmpty();
  }

  private static SeenSet readSeenSet(byte[] value) {
    ByteBuffer bytes = ByteBuffer.wrap(value);
    byte[] filter = new byte[bytes.getInt()];
    bytes.get(filter);
    SeenSet seen = SeenSet.fromBytes(filter);
    PackedIds.unpack(bytes).forEach(seen::add);
    return seen;
  }

  private String queueKey(UserId user) {
    return link.key("queue", user);
  }

  private String seenKey(UserId user) {
    return link.key("seen", user);
  }
}
