package kindling.deck;

import java.time.Instant;
import kindling.core.UserId;

/** Someone whom the index found, with what a ranker may want to know. */
public record Candidate(UserId id, double distanceKm, Instant activeAt) {}
