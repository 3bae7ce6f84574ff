package kindling.notify;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import kindling.core.UserId;

/** The authenticated sockets of this process, by person. Safe to call from any thread. */
public final class Switchboard {
  /** One socket. Its methods may be called from any thread. */
  public interface Line {
    void deliver(String frame);

    void recheckSession();

    /** Hints may have been lost, a sign-out among them. */
    void resync();

    /** The person has opened too many sockets, and this is the oldest. */
    void displace();

    /** This process is stopping. */
    void dismiss();
  }

  private final int maxLinesPerUser;
  private final Map<UserId, List<Line>> lines = new ConcurrentHashMap<>();

  public Switchboard(int maxLinesPerUser) {
    this.maxLinesPerUser = maxLinesPerUser;
  }

  /** The newest socket wins: the oldest is most often a dead one from a phone's last network. */
  public void connect(UserId user, Line line) {
    List<Line> open =
        lines.merge(
            user,
            List.of(line),
            (old, added) -> Stream.concat(old.stream(), added.stream()).toList());
    open.subList(0, Math.max(0, open.size() - maxLinesPerUser)).forEach(Line::displace);
  }

  public void disconnect(UserId user, Line line) {
    lines.computeIfPresent(
        user,
        (key, open) -> {
          List<Line> rest = open.stream().filter(other -> other != line).toList();
          return rest.isEmpty() ? null : rest;
        });
  }

  public List<Line> linesOf(UserId user) {
    return lines.getOrDefault(user, List.of());
  }

  public List<Line> allLines() {
    return lines.values().stream().flatMap(List::stream).toList();
  }

  public void resyncAll() {
    allLines().forEach(Line::resync);
  }

  public int peopleOnline() {
    return lines.size();
  }
}
