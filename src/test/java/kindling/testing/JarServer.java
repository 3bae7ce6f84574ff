package kindling.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** The packaged jar as a process of its own, in a directory outside the checkout. */
public final class JarServer implements AutoCloseable {
  private static final Pattern READY = Pattern.compile("Kindling is ready at (\\S+)\\R");

  private final Path output;
  private final Process process;

  /** Starts {@code serve} on a free port, in this working directory, and does not wait for it. */
  public JarServer(Path directory, String... options) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-jar",
                Path.of("target/kindling.jar").toAbsolutePath().toString(),
                "serve",
                "--port=0",
                "--config=" + Path.of("conf/load-test.yaml").toAbsolutePath()));
    command.addAll(List.of(options));
    this.output = Files.createTempFile(directory, "output", ".log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    builder.environment().put("KINDLING_ADMIN_KEY", TestServer.ADMIN_KEY);
    this.process = builder.redirectErrorStream(true).redirectOutput(output.toFile()).start();
  }

  /** Waits until it is ready. */
  public Api api() throws IOException {
    Async.eventually(Duration.ofMinutes(2), () -> assertThat(output()).containsPattern(READY));
    return new Api(
        URI.create(READY.matcher(output()).results().findFirst().orElseThrow().group(1)));
  }

  public String output() throws IOException {
    return Files.readString(output);
  }

  public int awaitExit() {
    return process.onExit().orTimeout(2, TimeUnit.MINUTES).join().exitValue();
  }

  public void kill() {
    process.destroyForcibly();
    awaitExit();
  }

  /** Sends SIGTERM without waiting. */
  public void terminate() {
    process.destroy();
  }

  @Override
  public void close() {
    terminate();
    awaitExit();
  }
}
