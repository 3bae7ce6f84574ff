package kindling.edge;

import io.netty.handler.ipfilter.IpSubnetFilterRule;
import java.time.Duration;
import java.util.List;

/** The {@code server} settings that the edge uses. */
public record EdgeSettings(
    String host,
    int port,
    List<IpSubnetFilterRule> trustedProxies,
    List<String> corsOrigins,
    int maxConnections,
    Duration requestTimeout,
    Duration shutdownGrace) {

  /** The limit for a JSON body and for a frame: the longest message fits even fully escaped. */
  static final int MAX_JSON_BYTES = 64 * 1024;
}
