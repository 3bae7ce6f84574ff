package kindling.photo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import kindling.core.Code;
import kindling.core.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Converts HEIC with libheif's programs, in a process whose crash takes nothing else with it. */
public final class Libheif {
  private static final Logger LOG = LoggerFactory.getLogger(Libheif.class);
  private static final Pattern IMAGE =
      Pattern.compile(
          "^image: (\\d{1,10})x(\\d{1,10}) \\(id=\\d+\\)(, primary)?", Pattern.MULTILINE);
  private static final int MAX_IMAGES = 8;
  private static final int MAX_REPORT_BYTES = 256 * 1024;

  private final String directory;

  /** With an empty {@code directory} the programs are looked for on the PATH. */
  public Libheif(String directory) {
    this.directory = directory;
  }

  /** Writes the file's primary image beside it, upright and with its colour profile. Blocks. */
  Path convert(Path file, Deadline deadline) throws IOException, InterruptedException {
    String report = run(file, deadline, "heif-info", file.toString());
    List<MatchResult> images = IMAGE.matcher(report).results().toList();
    if (images.size() > MAX_IMAGES) {
      throw new Refusal(Code.TOO_LARGE, "the HEIC file holds more than " + MAX_IMAGES + " images");
    }
    // The converter decodes them all.
    for (MatchResult image : images) {
      Decoder.checkSize(Long.parseLong(image.group(1)), Long.parseLong(image.group(2)));
    }
    int primary =
        IntStream.range(0, images.size())
            .filter(index -> images.get(index).group(3) != null)
            .findFirst()
            .orElseThrow(ImageFormat.HEIC::damaged);
    // JPEG is many times quicker to write, but has no transparency.
    String suffix = report.contains("alpha channel: yes") ? ".png" : ".jpg";
    Path target = file.resolveSibling("converted" + suffix);
    run(file, deadline, "heif-convert", "-q", "95", file.toString(), target.toString());
    return images.size() == 1 ? target : file.resolveSibling("converted-" + (primary + 1) + suffix);
  }

  private String run(Path file, Deadline deadline, String program, String... arguments)
      throws IOException, InterruptedException {
    Path output = file.resolveSibling("output");
    List<String> command = new ArrayList<>(List.of(Path.of(directory, program).toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
    // It parses strangers' files, and the server's environment holds secrets.
    builder.environment().keySet().removeIf(name -> name.startsWith("KINDLING_"));
    Process process = start(builder);
    try {
      if (!process.waitFor(deadline.nanosLeft(), TimeUnit.NANOSECONDS)) {
        throw Deadline.missed();
      }
    } finally {
      process.destroyForcibly().waitFor();
    }
    try (InputStream in = Files.newInputStream(output)) {
      String report = new String(in.readNBytes(MAX_REPORT_BYTES), ISO_8859_1);
      if (process.exitValue() != 0) {
        throw new IOException(program + " failed: " + report);
      }
      return report;
    }
  }

  private static Process start(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (IOException e) {
      LOG.warn("A HEIC upload was refused. Is libheif installed? {}", e.getMessage());
      throw new Refusal(
          Code.UNSUPPORTED_IMAGE,
          "this server cannot read HEIC because libheif is not installed; send JPEG, PNG or WebP");
    }
  }
}
