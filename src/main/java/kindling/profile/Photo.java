package kindling.profile;

import java.util.UUID;

/** One of a profile's photos, with the pixel size of its card rendition. */
public record Photo(UUID id, int width, int height) {
  public static final int MAX_PER_PROFILE = 9;
}
