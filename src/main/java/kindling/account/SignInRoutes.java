package kindling.account;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;

import io.vertx.core.Future;
import java.util.List;
import kindling.api.Endpoint;
import kindling.api.Input;
import kindling.api.Reply;
import kindling.api.Request;
import kindling.core.UserId;
import org.jspecify.annotations.Nullable;

/** Signing in and out. */
public final class SignInRoutes {
  private final SignInCodes codes;
  private final Accounts accounts;
  private final Sessions sessions;

  public SignInRoutes(SignInCodes codes, Accounts accounts, Sessions sessions) {
    this.codes = codes;
    this.accounts = accounts;
    this.sessions = sessions;
  }

  public List<Endpoint> endpoints() {
    return List.of(
        Endpoint.anyone(POST, "/v1/auth/code", this::sendCode),
        Endpoint.anyone(POST, "/v1/auth/token", request -> tokens(request).map(Reply::ok)),
        Endpoint.user(POST, "/v1/auth/sign-out", this::signOut),
        Endpoint.user(GET, "/v1/account", this::show));
  }

  private Future<Reply> sendCode(Request request) {
    Email email = Email.read(request.json("email").get("email"));
    return codes.send(email, request.client()).map(Reply.empty(202));
  }

  private Future<Tokens> tokens(Request request) {
    Input body = request.json("email", "code", "refreshToken");
    if (body.has("refreshToken")) {
      return sessions.refresh(body.only("refreshToken").get("refreshToken").text());
    }
    Email email = Email.read(body.get("email"));
    return codes
        .redeem(email, body.get("code").text(), request.client())
        .compose(proven -> accounts.signIn(email));
  }

  private Future<Reply> signOut(Request request) {
    boolean everywhere =
        request.json("everywhere").optional("everywhere", Input::bool).orElse(false);
    Future<Void> ended =
        everywhere
            ? sessions.signOutEverywhere(request.user())
            : sessions.signOut(request.user(), request.caller().session());
    return ended.map(Reply.noContent());
  }

  private Future<Reply> show(Request request) {
    return accounts
        .require(request.user())
        .map(Account::email)
        .map(
            email ->
                Reply.ok(new OwnAccount(request.user(), email == null ? null : email.address())));
  }

  record OwnAccount(UserId userId, @Nullable String email) {}
}
