package kindling.photo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A 48-megapixel photo in a 512 MB heap whose caches are full. It takes a JVM of its own. */
class SmallHeapTest {
  @Test
  void developsFortyEightMegapixels(@TempDir Path folder) throws Exception {
    BufferedImage image = Pictures.quadrants(8064, 6048);
    Map<String, byte[]> files =
        ImmutableMap.of(
            "jpeg", Pictures.encode(image, "jpeg"),
            "png", Pictures.encode(image, "png"),
            "webp", Pictures.plainWebp(8064, 6048));
    String java = ProcessHandle.current().info().command().orElseThrow();
    List<String> command =
        new ArrayList<>(
            List.of(
                java,
                "-Xmx512m",
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName()));
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      command.add(Files.write(folder.resolve(file.getKey()), file.getValue()).toString());
    }

    Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
    assertThat(new String(child.getInputStream().readAllBytes(), UTF_8).lines())
        .filteredOn(line -> !line.startsWith("Picked up"))
        .containsExactly("1440 by 1080", "1440 by 1080", "1440 by 1080");
  }

  static final class Child {
    // 200 MB in small pieces, like real caches: large ones would also waste a quarter of each
    // region.
    static final byte[][] CACHES = new byte[200 * 1024][1008];

    private Child() {}

    public static void main(String[] files) throws Exception {
      Decoder decoder = new Decoder(Darkroom.heapShare());
      for (String name : files) {
        Path file = Path.of(name);
        Header header = Header.read(file, ImageFormat.of(file));
        BufferedImage card = decoder.decode(file, header, Deadline.after(Duration.ofMinutes(10)));
        System.out.println(card.getWidth() + " by " + card.getHeight());
      }
    }
  }
}
