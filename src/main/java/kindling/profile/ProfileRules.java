package kindling.profile;

import java.util.List;

/**
 * What the operator decides about profiles.
 *
 * @param minPhotos how many photos a profile needs to appear in decks
 */
public record ProfileRules(List<String> genders, int minPhotos) {}
