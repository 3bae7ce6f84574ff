package kindling.testing;

import org.junit.jupiter.api.Tag;

/**
 * A scenario through the public API. Scenarios share one server, and keep out of each other's decks
 * by living in different towns. One that changes settings or skips time starts its own. The build
 * runs all that have this tag a second time, on a cluster.
 */
@Tag("api")
public abstract class ApiTest {
  protected static final TestServer SHARED = Scratch.closeAtExit(TestServer.with());

  protected final Api api = SHARED.api();
  protected final Town town = new Town(api);
}
