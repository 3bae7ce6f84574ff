package kindling.tools.services;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Finds or fetches the services' programs. */
final class Programs {
  private Programs() {}

  /** The program on the PATH, or else from the given version of a conda-forge package. */
  static Path nativeProgram(String program, String condaPackage, String version, String advice)
      throws IOException {
    Optional<Path> installed = onPath(program);
    if (installed.isPresent()) {
      return installed.get();
    }
    String key = condaPackage + "-" + version;
    if (!Cache.has(key) && onPath("micromamba").isEmpty()) {
      throw new IOException(
          "%s is not on the PATH. Install %s, or install micromamba and it will be fetched."
              .formatted(program, advice));
    }
    String spec = condaPackage + "=" + version;
    Path environment =
        Cache.fetch(
            key,
            entry ->
                new ProcessBuilder(
                    "micromamba",
                    "create",
                    "--yes",
                    "--override-channels",
                    "--channel=conda-forge",
                    "--prefix=" + entry,
                    spec));
    return environment.resolve("bin").resolve(program);
  }

  /** A directory with the dependencies of {@code src/tools/poms/<name>.xml}. */
  static Path mavenArtifacts(String name) throws IOException {
    Path project = projectRoot();
    Path pom = project.resolve("src/tools/poms/" + name + ".xml");
    String digest = Hashing.sha256().hashBytes(Files.readAllBytes(pom)).toString();
    return Cache.fetch(
        name + "-" + digest.substring(0, 12),
        entry ->
            new ProcessBuilder(
                    "./mvnw",
                    "--batch-mode",
                    "--file",
                    pom.toString(),
                    "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies",
                    "-DincludeScope=runtime",
                    "-Dmdep.stripVersion",
                    "-DoutputDirectory=" + entry)
                .directory(project.toFile()));
  }

  private static Optional<Path> onPath(String program) {
    return Splitter.on(File.pathSeparator)
        .omitEmptyStrings()
        .splitToStream(System.getenv().getOrDefault("PATH", ""))
        .map(directory -> Path.of(directory, program).toAbsolutePath())
        .filter(Files::isExecutable)
        .findFirst();
  }

  private static Path projectRoot() throws IOException {
    for (Path at = Path.of("").toAbsolutePath(); at != null; at = at.getParent()) {
      if (Files.isDirectory(at.resolve("src/tools/poms"))) {
        return at;
      }
    }
    throw new IOException("Run this from inside Kindling's source directory");
  }
}
