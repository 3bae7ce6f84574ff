package kindling.core;

import java.time.Duration;

/**
 * The shape of a token bucket.
 *
 * @param name keeps this limit's buckets apart from other limits', and tells callers what they hit
 * @param interval how long one token takes to come back
 */
public record Rate(String name, Duration interval, int burst) {}
