package kindling.photo;

import java.io.IOException;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageInputStreamImpl;

/** A file as the WebP reader needs to see it. */
final class WebpInput extends ImageInputStreamImpl {
  private final ImageInputStream file;
  private final Deadline deadline;

  WebpInput(ImageInputStream file, Deadline deadline) {
    this.file = file;
    this.deadline = deadline;
  }

  /**
   * The reader refuses a file that expands more than 2,048 times, as any plain lossless graphic
   * does. The limit on pixels is the guard here.
   */
  @Override
  public long length() {
    return Long.MAX_VALUE;
  }

  /** The lossless decoder reports no progress, but it seeks all the time. */
  @Override
  public void seek(long position) throws IOException {
    deadline.check();
    super.seek(position);
    file.seek(position);
  }

  @Override
  public int read() throws IOException {
    int next = file.read();
    streamPos = file.getStreamPosition();
    return next;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = file.read(into, offset, length);
    streamPos = file.getStreamPosition();
    return count;
  }
}
