package dev.idsig.client;

import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * How to reach one server. It is immutable: each method gives a changed copy, which shares the open sockets. A bad
 * argument throws {@link IllegalArgumentException}, which never quotes a credential.
 *
 * <p>It follows no redirect, and tries each address of a host, so replicas can share a name. With {@code https}, the
 * host's name can't have an underscore. {@link Retry} says which failures are tried again.
 */
public final class Connection {
    private static final Pattern BEARER_TOKEN = Pattern.compile("[A-Za-z0-9._~+/-]+=*"); // RFC 6750, section 2.1

    final String base;
    final Transport transport;
    final Duration timeout;
    final int attempts;
    private final @Nullable Supplier<String> credential;

    private Connection(
            String base, Transport transport, Duration timeout, int attempts, @Nullable Supplier<String> credential) {
        this.base = base;
        this.transport = transport;
        this.timeout = timeout;
        this.attempts = attempts;
        this.credential = credential;
    }

    /** With no credential, the JVM's trusted certificates, a minute for each answer, and 3 attempts. */
    public static Connection to(URI url) {
        HttpUrl server = url.getRawAuthority() == null ? null : HttpUrl.parse(url.toString());
        if (server == null
                || url.getRawAuthority().contains("@")
                || url.getRawQuery() != null
                || url.getRawFragment() != null) {
            throw new IllegalArgumentException(
                    "a server's URL must look like https://host:port, with no user, query or fragment");
        }
        if (server.isHttps() && server.host().contains("_")) {
            throw new IllegalArgumentException("the host name " + server.host()
                    + " has an underscore, which TLS does not allow; give the server a name with a hyphen instead");
        }
        return new Connection(
                url.toString().replaceFirst("/$", ""),
                new Transport(server, null, null),
                Duration.ofMinutes(1),
                3,
                null);
    }

    /** White space around the key, as in its file, is dropped. */
    public Connection apiKey(String apiKey) {
        String key = checked(apiKey);
        return bearerToken(() -> key);
    }

    /** For a credential that changes, such as an OIDC token. The supplier is asked before every request. */
    public Connection bearerToken(Supplier<String> token) {
        return new Connection(base, transport, timeout, attempts, token);
    }

    /** How long one attempt may take, from connecting to the reply's last byte. */
    public Connection timeout(Duration each) {
        if (each.toMillis() <= 0) {
            throw new IllegalArgumentException("timeout: must be above 0, but is " + each);
        }
        return new Connection(base, transport, each, attempts, credential);
    }

    /** How often a call is tried, where trying again is safe and may help. */
    public Connection attempts(int most) {
        if (most < 1) {
            throw new IllegalArgumentException("attempts: must be at least 1, but is " + most);
        }
        return new Connection(base, transport, timeout, most, credential);
    }

    /** For a server whose certificate is from a CA of your own. */
    public Connection tls(SSLContext context) {
        return new Connection(base, transport.withTls(context), timeout, attempts, credential);
    }

    /**
     * Connects through this proxy, in place of any that the JVM's properties name.
     *
     * @param url {@code http://host:port}, with {@code user:password@} if the proxy needs them, or {@code socks5://host:port}
     */
    public Connection proxy(URI url) {
        String schemes = url.getUserInfo() == null ? "http|socks5h?" : "http";
        if (url.getHost() == null || !String.valueOf(url.getScheme()).matches(schemes)) {
            throw new IllegalArgumentException("a proxy's URL must look like http://[user:password@]host:port or"
                    + " socks5://host:port, with no underscore in the host");
        }
        return new Connection(base, transport.withProxy(url), timeout, attempts, credential);
    }

    /** For a call that a program's start waits for. The background tries again with full patience. */
    Connection impatient() {
        return new Connection(
                base, transport, Collections.min(List.of(timeout, Duration.ofSeconds(10))), 1, credential);
    }

    Connection anonymous() {
        return new Connection(base, transport, timeout, attempts, null);
    }

    @Nullable
    String authorization() {
        try {
            return credential == null ? null : "Bearer " + checked(credential.get());
        } catch (RuntimeException e) {
            throw new ClientException("cannot get a token for " + base + ": " + e, e);
        }
    }

    /** OkHttp would refuse a bad header value too, but quotes it in its exception. */
    static String checked(String text) {
        String token = text.replace("\uFEFF", "").strip();
        if (!BEARER_TOKEN.matcher(token).matches()) {
            throw new IllegalArgumentException("the API key or token is empty, or has a character that none has");
        }
        return token;
    }

    @Override
    public String toString() {
        return base;
    }
}
