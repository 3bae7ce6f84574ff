package kindling.app;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.net.InetAddresses;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.vertx.ext.mail.mailencoder.EmailAddress;
import io.vertx.pgclient.PgConnectOptions;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import kindling.account.Sessions;
import kindling.account.SignInCodes;
import kindling.core.Rate;
import kindling.edge.EdgeSettings;
import kindling.edge.Gatekeeper;
import kindling.edge.SocketServices;
import kindling.profile.Photo;
import kindling.profile.ProfileRules;
import kindling.store.cassandra.Ring;
import kindling.store.mail.SmtpMailer;
import kindling.store.postgres.PostgresUrl;
import kindling.store.redis.RedisServer;

/** All settings, typed and checked. conf/kindling.yaml says what each one means. */
public record Settings(
    Mode mode,
    Path dataDir,
    Capacity capacity,
    EdgeSettings edge,
    Duration drain,
    Postgres postgres,
    Ring cassandra,
    KafkaStores.Config kafka,
    RedisServer redis,
    ElasticStores.Config elasticsearch,
    Auth auth,
    Optional<SmtpMailer.Server> mail,
    ProfileRules profile,
    PhotoSettings photos,
    Sockets sockets,
    Limits limits) {

  /** How much of the machine to use. */
  record Capacity(int eventLoops, int maxPending, long cacheBytes) {}

  /** No server means the embedded one. */
  record Postgres(Optional<PgConnectOptions> server, int poolSize) {}

  /** No secret means the one generated in the data directory. */
  record Auth(Optional<String> secret, Sessions.Lifetimes lifetimes, Gatekeeper.Keys keys) {}

  record Sockets(int perUser, SocketServices.Timing timing) {}

  record Limits(
      int likesPerDay,
      Rate requests,
      Rate swipes,
      Rate decks,
      Rate messages,
      SignInCodes.Limits signIn) {}

  public static Settings from(SettingValues values) {
    return new Settings(
        Mode.read(values),
        values.get("dataDir").parsed("a path", path -> Path.of(path.requiredText())),
        capacity(values),
        edge(values),
        values.get("server.drain").durationOrZero(),
        new Postgres(
            values.get("database.url").parsed("a postgresql:// URL", Settings::database),
            values.get("database.poolSize").integer(2, 500)),
        CassandraStores.read(values),
        KafkaStores.read(values),
        RedisStores.read(values),
        ElasticStores.read(values),
        auth(values),
        mail(values),
        new ProfileRules(
            values.get("profile.genders").parsed("1 to 64 different names", Settings::genders),
            values.get("profile.minPhotos").integer(0, Photo.MAX_PER_PROFILE)),
        PhotoSettings.from(values),
        new Sockets(
            values.get("sockets.perUser").integer(1, 1000),
            new SocketServices.Timing(
                values.get("sockets.authTimeout").duration(),
                heartbeat(values.get("sockets.heartbeat")))),
        limits(values));
  }

  private static Capacity capacity(SettingValues values) {
    int eventLoops = values.get("server.eventLoops").integer(0, 256);
    Runtime machine = Runtime.getRuntime();
    return new Capacity(
        eventLoops > 0 ? eventLoops : Math.max(1, machine.availableProcessors() / 2),
        values.get("server.maxPending").positive(),
        machine.maxMemory() / 100 * values.get("cache.heapPercent").integer(1, 70));
  }

  private static EdgeSettings edge(SettingValues values) {
    return new EdgeSettings(
        values.get("server.host").requiredText(),
        values.get("server.port").integer(0, 65535),
        values
            .get("server.trustedProxies")
            .parsed(
                "IP addresses or CIDR ranges",
                all -> all.list().stream().map(Settings::subnet).toList()),
        values
            .get("server.corsOrigins")
            .parsed("origins such as https://app.example.com", Settings::origins),
        values.get("server.maxConnections").positive(),
        values.get("server.requestTimeout").duration(),
        values.get("server.shutdownGrace").duration());
  }

  private static Auth auth(SettingValues values) {
    return new Auth(
        Optional.of(values.get("auth.secret").secret()).filter(secret -> !secret.isEmpty()),
        new Sessions.Lifetimes(
            values.get("auth.accessTokenLife").duration(),
            values.get("auth.sessionLife").duration(),
            values.get("auth.refreshGrace").duration()),
        new Gatekeeper.Keys(
            values.get("admin.key").secret(), values.get("metrics.token").secret()));
  }

  private static Optional<SmtpMailer.Server> mail(SettingValues values) {
    return Optional.of(
            new SmtpMailer.Server(
                values.get("mail.host").text(),
                values.get("mail.port").integer(1, 65535),
                values.get("mail.security").choice(SmtpMailer.Security.class),
                values.get("mail.username").text(),
                values.get("mail.password").text(),
                values.get("mail.from").parsed("an address", Settings::sender)))
        .filter(server -> !server.host().isEmpty());
  }

  private static Limits limits(SettingValues values) {
    return new Limits(
        values.get("limits.likesPerDay").positive(),
        rate(values, "requests", "requests"),
        rate(values, "swipes", "swipes"),
        rate(values, "decks", "deck fetches"),
        rate(values, "messages", "messages"),
        new SignInCodes.Limits(
            rate(values, "codesPerAddress", "codes for this address"),
            rate(values, "codesPerClient", "codes from this client"),
            rate(values, "guessesPerClient", "guesses from this client")));
  }

  static Rate rate(SettingValues values, String limit, String description) {
    return new Rate(
        description,
        values.get("limits." + limit + ".rate").interval(),
        values.get("limits." + limit + ".burst").positive());
  }

  private static Duration heartbeat(Setting setting) {
    if (setting.duration().compareTo(Duration.ofMinutes(1)) > 0) {
      throw setting.invalid("must be at most 60s, or idle sockets would be closed");
    }
    return setting.duration();
  }

  private static Optional<PgConnectOptions> database(Setting url) {
    return url.text().isEmpty() ? Optional.empty() : Optional.of(PostgresUrl.parse(url.text()));
  }

  private static String sender(Setting from) {
    checkArgument(new EmailAddress(from.text()).getEmail().contains("@"));
    return from.text();
  }

  private static List<String> genders(Setting setting) {
    List<String> genders = setting.list();
    checkArgument(
        !genders.isEmpty() && genders.size() <= 64 && Set.copyOf(genders).size() == genders.size());
    return genders;
  }

  private static List<String> origins(Setting setting) {
    checkArgument(
        setting.list().stream()
            .allMatch(origin -> origin.matches("\\*|[a-z][a-z0-9+.-]*://[^/\\sA-Z*]+")));
    return setting.list();
  }

  private static IpSubnetFilterRule subnet(String range) {
    String[] parts = range.split("/", 2);
    InetAddress address = InetAddresses.forString(parts[0]);
    int prefix = parts.length == 2 ? Integer.parseInt(parts[1]) : 8 * address.getAddress().length;
    return new IpSubnetFilterRule(address, prefix, IpFilterRuleType.ACCEPT);
  }
}
