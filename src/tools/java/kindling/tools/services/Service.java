package kindling.tools.services;

import java.io.IOException;
import java.util.List;

/** Something that is configured and can be started. */
public interface Service {
  /** Returns once it is ready for clients. */
  void start() throws IOException;

  /** Starts them side by side. After a failure the others run on until their launcher ends them. */
  static void startAll(List<? extends Service> services) throws IOException {
    Waiting.inParallel(services, Service::start);
  }
}
