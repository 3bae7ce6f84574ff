package kindling.photo;

import static io.vertx.core.Future.failedFuture;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import kindling.core.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns uploads into prints, on threads of its own. */
public final class Darkroom {
  private static final Logger LOG = LoggerFactory.getLogger(Darkroom.class);
  private static final Duration MAX_WAIT = Duration.ofSeconds(20);
  private static final Duration MAX_WORK = Duration.ofSeconds(45);
  // A reader can be slow to notice its deadline. This is under the edge's idle timeout, so that the
  // client still hears.
  private static final Duration MAX_SILENCE = Duration.ofSeconds(70);

  private final WorkerExecutor workers;
  private final Decoder decoder;
  private final Libheif libheif;

  /** Images are decoded side by side only while they fit in {@code heapBytes} together. */
  public Darkroom(Vertx vertx, int threads, long heapBytes, Libheif libheif) {
    this.workers = vertx.createSharedWorkerExecutor("darkroom", threads);
    this.decoder = new Decoder(heapBytes);
    this.libheif = libheif;
  }

  /** What decoding may take of this process's heap. The caches have as much by default. */
  public static long heapShare() {
    return Runtime.getRuntime().maxMemory() * 2 / 5;
  }

  Future<Prints> develop(Upload upload) {
    Deadline turn = Deadline.after(MAX_WAIT);
    return workers
        .executeBlocking(
            () -> {
              if (turn.hasPassed()) {
                throw Refusal.overloaded();
              }
              return develop(upload.image(), Deadline.after(MAX_WORK));
            },
            false)
        .timeout(MAX_SILENCE.toSeconds(), TimeUnit.SECONDS)
        .recover(
            failure ->
                failedFuture(failure instanceof TimeoutException ? Refusal.overloaded() : failure));
  }

  Prints develop(Path file, Deadline deadline) throws IOException, InterruptedException {
    BufferedImage card = decode(file, deadline);
    Map<Rendition, Buffer> jpegs = new EnumMap<>(Rendition.class);
    for (Rendition rendition : Rendition.values()) {
      jpegs.put(rendition, Buffer.buffer(rendition.print(card)));
    }
    HashCode source = MoreFiles.asByteSource(file).hash(Hashing.sha256());
    return new Prints(source, card.getWidth(), card.getHeight(), jpegs);
  }

  private BufferedImage decode(Path file, Deadline deadline)
      throws IOException, InterruptedException {
    ImageFormat format = ImageFormat.of(file);
    try {
      if (format == ImageFormat.HEIC) {
        // libheif has turned it already, and some versions still copy the EXIF orientation.
        Path converted = libheif.convert(file, deadline);
        Header header = Header.read(converted, ImageFormat.of(converted));
        return decoder.decode(converted, header.upright(), deadline);
      }
      return decoder.decode(file, Header.read(file, format), deadline);
    } catch (Refusal refusal) {
      throw refusal;
    } catch (IOException | RuntimeException failure) {
      // Readers meet bad input with every kind of exception, and some wrap a missed deadline too.
      deadline.check();
      LOG.debug("An upload could not be decoded", failure);
      throw format.damaged();
    } catch (OutOfMemoryError full) {
      // The budget is an estimate. What failed was one large allocation, so the process is sound.
      LOG.warn("An upload was refused because the heap is full");
      throw Refusal.overloaded();
    }
  }
}
