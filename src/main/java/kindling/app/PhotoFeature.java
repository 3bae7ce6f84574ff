package kindling.app;

import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import kindling.api.Endpoint;
import kindling.demo.Gallery;
import kindling.photo.BlobStore;
import kindling.photo.Darkroom;
import kindling.photo.DownloadRoutes;
import kindling.photo.Intake;
import kindling.photo.Libheif;
import kindling.photo.PhotoRoutes;
import kindling.photo.Photos;
import kindling.photo.SignedLinks;
import kindling.profile.PhotoLinks;
import kindling.profile.Profiles;
import kindling.store.files.FileBlobStore;
import kindling.store.s3.S3BlobStore;

/** Photos, wired to the data directory or to S3. */
final class PhotoFeature {
  private final SignedLinks links;
  private final List<Endpoint> endpoints = new ArrayList<>();

  PhotoFeature(Platform platform, Stores stores, Profiles profiles) {
    // Otherwise Java 2D looks for a display wherever DISPLAY is set, and takes a place in a Mac's
    // Dock.
    System.setProperty("java.awt.headless", "true");
    PhotoSettings settings = platform.settings().photos();
    Clock clock = platform.clock();
    Photos photos =
        new Photos(profiles, blobs(platform), stores.photoJournal(), platform.secret(), clock);
    platform.repeat("Sweeping photos", Duration.ofMinutes(10), photos::sweep);
    links = new SignedLinks(platform.secret(), settings.baseUrl(), settings.linkPeriod(), clock);
    endpoints.addAll(new DownloadRoutes(photos, links, settings.cdnMaxAge()).endpoints());
    endpoints.addAll(
        new PhotoRoutes(
                photos, intake(platform), links, stores.limiter(), settings.uploads(), clock)
            .endpoints());
  }

  PhotoLinks links() {
    return links;
  }

  List<Endpoint> endpoints() {
    return endpoints;
  }

  private static BlobStore blobs(Platform platform) {
    Optional<S3BlobStore.Bucket> bucket = platform.settings().photos().bucket();
    BlobStore blobs =
        bucket.isPresent()
            ? new S3BlobStore(platform.vertx(), bucket.get())
            : new FileBlobStore(platform.vertx(), platform.directory().folder("photos"));
    return platform.demo() ? new Gallery(platform.vertx(), blobs) : blobs;
  }

  private static Intake intake(Platform platform) {
    PhotoSettings settings = platform.settings().photos();
    Darkroom darkroom =
        new Darkroom(
            platform.vertx(),
            settings.workers(),
            Darkroom.heapShare(),
            new Libheif(settings.libheif()));
    return new Intake(
        platform.vertx(),
        platform.directory().emptyFolder("uploads"),
        darkroom,
        settings.maxUploads(),
        settings.uploadTimeout());
  }
}
