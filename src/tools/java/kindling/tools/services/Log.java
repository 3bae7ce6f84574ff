package kindling.tools.services;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The output of a command's latest run. Earlier runs lie beside it, with a timestamp. */
public record Log(Path file) {
  private static final int TAIL_LINES = 30;

  public String text() throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  public Probe contains(String text) {
    return () -> text().contains(text);
  }

  Process capture(ProcessBuilder command) throws IOException {
    if (Files.exists(file)) {
      Files.move(file, Path.of(file + "." + System.currentTimeMillis()));
    }
    Process process = command.redirectErrorStream(true).redirectOutput(file.toFile()).start();
    process.getOutputStream().close();
    return process;
  }

  IOException failure(String problem) throws IOException {
    List<String> lines = text().lines().toList();
    List<String> tail = lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size());
    return new IOException(problem + ". The end of " + file + ":\n" + String.join("\n", tail));
  }
}
