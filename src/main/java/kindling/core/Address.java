package kindling.core;

/**
 * A name on the event bus, with the types that travel to and from it.
 *
 * @param <Q> the request
 * @param <R> the reply
 */
@SuppressWarnings("UnusedTypeParameter") // They exist to check callers.
public record Address<Q, R>(String name) {}
