package kindling.app;

import static com.google.common.base.Preconditions.checkArgument;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import kindling.core.Rate;
import kindling.store.s3.S3BlobStore;

/**
 * The {@code photos} section, and the limit on uploads.
 *
 * @param baseUrl empty for links relative to this server
 * @param bucket none means the data directory
 */
record PhotoSettings(
    String baseUrl,
    Duration linkPeriod,
    Duration cdnMaxAge,
    int workers,
    int maxUploads,
    Duration uploadTimeout,
    Rate uploads,
    String libheif,
    Optional<S3BlobStore.Bucket> bucket) {

  static PhotoSettings from(SettingValues values) {
    int workers = values.get("photos.workers").integer(0, 256);
    return new PhotoSettings(
        url(values.get("photos.baseUrl")),
        linkPeriod(values.get("photos.linkPeriod")),
        values.get("photos.cdnMaxAge").duration(),
        workers > 0 ? workers : Math.max(1, Runtime.getRuntime().availableProcessors() / 2),
        values.get("photos.maxUploads").positive(),
        values.get("photos.uploadTimeout").duration(),
        Settings.rate(values, "uploads", "photo uploads"),
        values.get("photos.libheif").text(),
        bucket(values));
  }

  /** Where photos load from, besides this server. */
  List<String> origins() {
    URI base = URI.create(baseUrl);
    return baseUrl.isEmpty() ? List.of() : List.of(base.getScheme() + "://" + base.getAuthority());
  }

  private static Optional<S3BlobStore.Bucket> bucket(SettingValues values) {
    return Optional.of(url(values.get("photos.s3.url")))
        .filter(url -> !url.isEmpty())
        .map(
            url ->
                new S3BlobStore.Bucket(
                    url,
                    values.get("photos.s3.region").requiredText(),
                    values.get("photos.s3.accessKey").requiredText(),
                    values.get("photos.s3.secretKey").requiredText()));
  }

  /** Empty, or without its final slash. */
  private static String url(Setting setting) {
    return setting.parsed(
        "an http or https URL with no query or credentials",
        url -> {
          checkArgument(url.text().matches("(https?://[\\w.:\\[\\]-]+(/[\\w./~-]*)?)?"));
          return URI.create(url.text().replaceFirst("/+$", "")).toString();
        });
  }

  private static Duration linkPeriod(Setting setting) {
    if (setting.duration().toMinutes() < 1) {
      throw setting.invalid("must be at least 1m");
    }
    return setting.duration();
  }
}
