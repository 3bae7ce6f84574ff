package kindling.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.net.http.HttpResponse;
import java.util.List;

/** An HTTP response. */
public record Answer(HttpResponse<byte[]> response) {
  public int status() {
    return response.statusCode();
  }

  /** Null if absent. */
  public String header(String name) {
    return response.headers().firstValue(name).orElse(null);
  }

  public String text() {
    return new String(response.body(), UTF_8);
  }

  public JsonObject json() {
    return new JsonObject(text());
  }

  public List<JsonObject> list(String field) {
    return json().getJsonArray(field).stream().map(JsonObject.class::cast).toList();
  }

  public Answer expect(int status) {
    assertThat(status()).as(this::toString).isEqualTo(status);
    return this;
  }

  public Answer expectProblem(int status, String code) {
    assertThat(expect(status).json().getString("code")).as(this::toString).isEqualTo(code);
    return this;
  }

  /** A 400 whose detail names the field. */
  public void expectInvalid(String field) {
    assertThat(expectProblem(400, "invalid_request").json().getString("detail")).contains(field);
  }

  @Override
  public String toString() {
    return response.request().method()
        + " "
        + response.uri().getPath()
        + " gave "
        + status()
        + " "
        + text();
  }
}
