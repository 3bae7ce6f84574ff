package kindling.photo;

import java.util.UUID;
import kindling.core.UserId;
import kindling.profile.Profile;

/** Names a photo outside its owner's profile. */
public record PhotoKey(UserId owner, UUID id) {
  /** The relative path of one of its files. */
  public String path(Rendition rendition) {
    return owner + "/" + id + "-" + rendition.fileName();
  }

  boolean isIn(Profile profile) {
    return profile.photos().stream().anyMatch(photo -> photo.id().equals(id));
  }
}
