package kindling.edge;

import io.netty.channel.Channel;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.impl.ConnectionBase;

/** The two things about a TCP connection that Vert.x does not offer across a WebSocket upgrade. */
record RawConnection(Channel channel) {
  static RawConnection of(HttpConnection connection) {
    return new RawConnection(((ConnectionBase) connection).channel());
  }

  void onClosed(Runnable action) {
    var unused = channel.closeFuture().addListener(closed -> action.run());
  }

  /** Closes past every handler, since those first wait for the peer to read what is unsent. */
  void abort() {
    if (channel.isOpen()) {
      var unused = channel.pipeline().firstContext().close();
    }
  }
}
