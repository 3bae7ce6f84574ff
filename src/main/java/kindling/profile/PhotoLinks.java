package kindling.profile;

import java.util.List;
import java.util.UUID;
import kindling.core.UserId;

/** Turns a stored photo into links that a client can load. */
public interface PhotoLinks {
  Linked link(UserId owner, Photo photo);

  default List<Linked> linkAll(Profile profile) {
    return profile.photos().stream().map(photo -> link(profile.id(), photo)).toList();
  }

  /** A photo as the API shows it. */
  record Linked(UUID id, String url, String thumbnailUrl, int width, int height) {}
}
