package kindling.deck;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import java.util.Comparator;
import java.util.List;
import kindling.profile.Listing;

/** Orders one refill. It may reorder but never exclude, so that everyone is shown in the end. */
public interface Ranker {
  /** The most recently active first. */
  Ranker BY_RECENCY =
      (viewer, candidates) ->
          succeededFuture(
              candidates.stream()
                  .sorted(Comparator.comparing(Candidate::activeAt).reversed())
                  .toList());

  Future<List<Candidate>> rank(Listing viewer, List<Candidate> candidates);
}
