package kindling.photo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A 48-megapixel photo in a 512 MB heap. It takes a JVM of its own. */
class SmallHeapTest {
  /** Lossless WebP needs 195 MB in one piece, which G1 cannot always find beside full caches. */
  @ParameterizedTest(name = "{0}, beside {1} MB of caches")
  @CsvSource({"jpeg, 200", "png, 200", "webp, 0"})
  void developsFortyEightMegapixels(String format, String cacheMegabytes, @TempDir Path folder)
      throws Exception {
    byte[] bytes =
        format.equals("webp")
            ? Pictures.plainWebp(8064, 6048)
            : Pictures.encode(Pictures.quadrants(8064, 6048), format);
    Process child =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-Xmx512m",
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName(),
                Files.write(folder.resolve(format), bytes).toString(),
                cacheMegabytes)
            .redirectErrorStream(true)
            .start();

    assertThat(new String(child.getInputStream().readAllBytes(), UTF_8).lines())
        .filteredOn(line -> !line.startsWith("Picked up"))
        .containsExactly("1440 by 1080");
  }

  static final class Child {
    static final List<byte[][]> CACHES = new ArrayList<>();

    private Child() {}

    public static void main(String[] arguments) throws Exception {
      CACHES.add(new byte[Integer.parseInt(arguments[1]) * 1024][1008]);
      Path file = Path.of(arguments[0]);
      Header header = Header.read(file, ImageFormat.of(file));
      BufferedImage card =
          new Decoder(Darkroom.heapShare())
              .decode(file, header, Deadline.after(Duration.ofMinutes(10)));
      System.out.println(card.getWidth() + " by " + card.getHeight());
    }
  }
}
