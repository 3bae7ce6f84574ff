package kindling.profile;

import java.util.List;
import kindling.core.UserId;

/** Everything that one person is ever shown of another. */
public record Card(
    UserId userId,
    String name,
    int age,
    String bio,
    int distanceKm,
    List<PhotoLinks.Linked> photos) {}
