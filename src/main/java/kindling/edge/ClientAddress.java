package kindling.edge;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.net.InetAddresses;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.vertx.core.http.HttpServerRequest;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Works out whose request this is, for limits that apply before anyone has signed in. */
final class ClientAddress {
  // Some proxies write 192.0.2.1:51234 or [2001:db8::1]:51234.
  private static final Pattern PORT = Pattern.compile("^(?:([\\d.]+)|\\[(.+)]):\\d+$");

  private final List<IpSubnetFilterRule> trustedProxies;

  ClientAddress(List<IpSubnetFilterRule> trustedProxies) {
    this.trustedProxies = trustedProxies;
  }

  String of(HttpServerRequest request) {
    return of(request.remoteAddress().hostAddress(), request.headers().getAll("x-forwarded-for"));
  }

  /** Follows the chain from its near end while it is trusted: a client can write the far end. */
  private String of(String peer, List<String> forwardedFor) {
    InetAddress client = InetAddresses.forString(peer);
    List<String> hops = Splitter.on(',').trimResults().splitToList(String.join(",", forwardedFor));
    for (String hop : Lists.reverse(hops)) {
      String address = PORT.matcher(hop).replaceFirst("$1$2");
      if (!isTrusted(client) || !InetAddresses.isInetAddress(address)) {
        break;
      }
      client = InetAddresses.forString(address);
    }
    // One subscriber has a whole IPv6 /64.
    return client instanceof Inet6Address
        ? HexFormat.of().formatHex(client.getAddress(), 0, 8)
        : client.getHostAddress();
  }

  private boolean isTrusted(InetAddress address) {
    return trustedProxies.stream()
        .anyMatch(range -> range.matches(new InetSocketAddress(address, 0)));
  }
}
