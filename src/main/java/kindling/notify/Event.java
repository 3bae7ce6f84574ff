package kindling.notify;

import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** A frame for a client. Its {@code @JsonTypeName} becomes the frame's {@code type}. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
public interface Event {}
