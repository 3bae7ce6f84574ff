package kindling.photo;

import static io.vertx.core.Future.failedFuture;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Longs;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.file.AsyncFile;
import io.vertx.core.file.OpenOptions;
import io.vertx.core.http.HttpServerRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import kindling.core.Chore;
import kindling.core.Code;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.profile.Photo;

/** Admits a bounded number of uploads, and spools each to disk for the darkroom. */
public final class Intake {
  private final Vertx vertx;
  private final Path spool;
  private final Darkroom darkroom;
  private final int maxUploads;
  private final Duration timeout;
  private final Multiset<UserId> uploading = HashMultiset.create();

  public Intake(Vertx vertx, Path spool, Darkroom darkroom, int maxUploads, Duration timeout) {
    this.vertx = vertx;
    this.spool = spool;
    this.darkroom = darkroom;
    this.maxUploads = maxUploads;
    this.timeout = timeout;
  }

  /** Reads a paused request. The original is off the disk before the result is known. */
  <T> Future<T> receive(
      UserId sender, HttpServerRequest request, Function<Prints, Future<T>> keep) {
    Long declared = Longs.tryParse(header(request, "content-length"));
    if (declared != null && declared > Upload.MAX_BODY_BYTES) {
      return failedFuture(Upload.tooLarge());
    }
    if (!enter(sender)) {
      return failedFuture(Refusal.overloaded());
    }
    Upload upload =
        new Upload(spool.resolve(UUID.randomUUID().toString()), header(request, "content-type"));
    return create(upload)
        .compose(file -> copy(request, file).eventually(file::close))
        .compose(copied -> darkroom.develop(upload))
        .eventually(() -> vertx.fileSystem().deleteRecursive(upload.folder().toString()))
        .compose(keep)
        .andThen(done -> leave(sender));
  }

  private synchronized boolean enter(UserId sender) {
    return uploading.size() < maxUploads
        && uploading.count(sender) < Photo.MAX_PER_PROFILE
        && uploading.add(sender);
  }

  private synchronized void leave(UserId sender) {
    uploading.remove(sender);
  }

  private Future<AsyncFile> create(Upload upload) {
    return vertx
        .fileSystem()
        .mkdir(upload.folder().toString())
        .compose(made -> vertx.fileSystem().open(upload.body().toString(), new OpenOptions()))
        .recover(Intake::diskFailed);
  }

  /** A chunk at a time, so that TCP holds back a sender who is faster than the disk. */
  private Future<Void> copy(HttpServerRequest request, AsyncFile file) {
    Refusal cutShort = Refusal.invalid("body", "was cut short");
    if (request.response().closed()) {
      return failedFuture(cutShort);
    }
    Promise<Void> copied = Promise.promise();
    long timer =
        vertx.setTimer(
            timeout.toMillis(),
            late ->
                copied.tryFail(new Refusal(Code.REQUEST_TIMEOUT, "body did not arrive in time")));
    request
        .handler(
            chunk -> {
              if (file.getWritePos() + chunk.length() > Upload.MAX_BODY_BYTES) {
                copied.tryFail(Upload.tooLarge());
              } else if (!copied.future().isComplete()) {
                file.write(chunk)
                    .recover(Intake::diskFailed)
                    .onComplete(written -> request.fetch(1), copied::tryFail);
              }
            })
        .exceptionHandler(broken -> copied.tryFail(cutShort))
        .endHandler(end -> copied.tryComplete())
        .fetch(1);
    return copied.future().andThen(done -> vertx.cancelTimer(timer));
  }

  private static String header(HttpServerRequest request, String name) {
    return Objects.requireNonNullElse(request.getHeader(name), "");
  }

  private static <T> Future<T> diskFailed(Throwable failure) {
    Chore.report("Spooling an upload", failure);
    return failedFuture(Refusal.unavailable("the space for uploads"));
  }
}
