package kindling.tools.services;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** SeaweedFS as an S3 server that checks request signatures. */
public record S3(Endpoint endpoint, ManagedProcess process) implements Service {
  // 4.18 stalls writes to new buckets for the first 15 seconds after a start.
  public static final String VERSION = "4.09";

  private static final String ACCESS_KEY = "kindling";
  private static final String SECRET_KEY = "kindling-local-secret";

  // On SIGTERM it waits 30 seconds for its own internal streams. A kill loses no stored object.
  private static final String RUN = "trap 'kill -s KILL -- -$$' TERM; \"$@\" & wait $!";

  /** Sets the credentials, and has a new bucket take one volume instead of seven. */
  public static final Map<String, String> ENVIRONMENT =
      Map.of(
          "AWS_ACCESS_KEY_ID", ACCESS_KEY,
          "AWS_SECRET_ACCESS_KEY", SECRET_KEY,
          "WEED_MASTER_VOLUME_GROWTH_COPY_1", "1");

  /** The arguments that do not depend on where the server runs. */
  public static final List<String> ARGUMENTS =
      List.of(
          "server",
          "-filer",
          "-s3",
          "-s3.port.iceberg=0",
          "-master.telemetry=false",
          "-master.peers=none",
          "-master.electionTimeout=500ms",
          "-master.volumeSizeLimitMB=256",
          "-volume.max=1000",
          "-volume.minFreeSpace=100MiB",
          "-volume.preStopSeconds=0");

  /**
   * Where clients connect. Buckets go in the path, as in {@code url/bucket/key}.
   *
   * @param filer SeaweedFS's own file API, which makes buckets without a signed request
   */
  public record Endpoint(URI url, URI filer) {
    public String region() {
      return "us-east-1";
    }

    public String accessKey() {
      return ACCESS_KEY;
    }

    public String secretKey() {
      return SECRET_KEY;
    }

    /** Creates the bucket unless it exists. */
    public void createBucket(String name) throws IOException {
      URI folder = filer.resolve("/buckets/" + name + "/");
      if (!Http.succeeds("GET", folder) && !Http.succeeds("POST", folder)) {
        throw new IOException("Could not create bucket " + name);
      }
    }

    /** Creates an empty bucket and returns its name. */
    public String newBucket() throws IOException {
      String name = "bucket-" + UUID.randomUUID();
      createBucket(name);
      return name;
    }
  }

  public static S3 in(Launcher launcher) throws IOException {
    Path weed = Programs.nativeProgram("weed", "seaweedfs", VERSION, "SeaweedFS " + VERSION);
    Home home = launcher.home("s3");
    List<String> words = new ArrayList<>(List.of("sh", "-c", RUN, "s3", weed.toString()));
    words.addAll(ARGUMENTS);
    words.addAll(List.of("-dir=data", "-ip=" + Ports.LOOPBACK, "-ip.bind=" + Ports.LOOPBACK));
    // Relative, because the path of a socket is limited to about 100 bytes.
    words.addAll(List.of("-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"));
    for (String part : List.of("master", "volume", "filer", "s3")) {
      words.add("-" + part + ".port=" + home.port(part));
      words.add("-" + part + ".port.grpc=" + home.port(part + "-grpc"));
    }
    ProcessBuilder command = new ProcessBuilder(words);
    command.environment().putAll(ENVIRONMENT);

    Endpoint endpoint =
        new Endpoint(Http.loopback(home.port("s3")), Http.loopback(home.port("filer")));
    Probe hasStorage = Probe.answers(Http.loopback(home.port("master")).resolve("/dir/assign"));
    Probe ready = Probe.answers(endpoint.url().resolve("/healthz")).and(hasStorage);
    return new S3(endpoint, home.process(command, ready));
  }

  @Override
  public void start() throws IOException {
    process.start();
  }
}
