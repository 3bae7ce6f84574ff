package kindling.account;

import static io.vertx.core.http.HttpMethod.POST;

import io.vertx.core.Future;
import java.util.List;
import kindling.api.Endpoint;
import kindling.api.Input;
import kindling.api.Reply;
import kindling.api.Request;
import kindling.core.Refusal;
import kindling.core.UserId;
import kindling.profile.Profile;
import kindling.profile.ProfileEdit;
import kindling.profile.ProfileReader;

/** Server-to-server calls, for operators who have their own sign-in. */
public final class ProvisioningRoutes {
  private static final int MAX_EXTERNAL_ID = 128;

  private final Accounts accounts;
  private final Sessions sessions;
  private final ProfileReader reader;

  public ProvisioningRoutes(Accounts accounts, Sessions sessions, ProfileReader reader) {
    this.accounts = accounts;
    this.sessions = sessions;
    this.reader = reader;
  }

  public List<Endpoint> endpoints() {
    return List.of(
        Endpoint.admin(POST, "/v1/admin/users", this::provision),
        Endpoint.admin(POST, "/v1/admin/users/{userId}/sessions", this::signIn));
  }

  private Future<Reply> provision(Request request) {
    Input body = request.json(ProfileReader.fieldsAnd("email", "externalId"));
    Account candidate =
        new Account(
            UserId.random(),
            body.optional("email", Email::read).orElse(null),
            body.optional("externalId", id -> id.text(1, MAX_EXTERNAL_ID)).orElse(null));
    ProfileEdit edit = reader.edit(body);
    // Tried on a blank profile first, so that a bad one leaves no account behind.
    List<String> missing = edit.apply(Profile.blank(candidate.id())).missing();
    if (!missing.isEmpty()) {
      throw Refusal.invalid(missing.get(0), "is required");
    }
    return accounts.provision(candidate, edit).compose(sessions::start).map(Reply::created);
  }

  private Future<Reply> signIn(Request request) {
    return accounts.signIn(UserId.of(request.path("userId").idOf("user"))).map(Reply::created);
  }
}
