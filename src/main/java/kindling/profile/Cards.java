package kindling.profile;

import static java.util.Objects.requireNonNull;

import java.time.Clock;

/** Draws cards. */
public final class Cards {
  private final PhotoLinks photoLinks;
  private final Clock clock;

  public Cards(PhotoLinks photoLinks, Clock clock) {
    this.photoLinks = photoLinks;
    this.clock = clock;
  }

  /** The card of a complete profile, as seen from a place. */
  public Card of(Profile shown, Place seenFrom) {
    double km = seenFrom.kmTo(requireNonNull(shown.place()));
    return new Card(
        shown.id(),
        requireNonNull(shown.name()),
        Age.of(requireNonNull(shown.birthDate()), Age.today(clock)),
        shown.bio(),
        (int) Math.max(1, Math.round(km)),
        photoLinks.linkAll(shown));
  }
}
