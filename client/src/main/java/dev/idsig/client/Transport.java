package dev.idsig.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idsig.protocol.files.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.Dns;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** The sockets to one server, which all copies of a {@link Connection} share. It tries each address of the name. */
final class Transport {
    private static final String PROXY_AUTHORIZATION = "Proxy-Authorization";

    private final HttpUrl server;
    private final @Nullable SSLContext tls;
    private final @Nullable URI proxy;
    private final AtomicInteger timeouts = new AtomicInteger();
    private @Nullable OkHttpClient http;

    Transport(HttpUrl server, @Nullable SSLContext tls, @Nullable URI proxy) {
        this.server = server;
        this.tls = tls;
        this.proxy = proxy;
    }

    Transport withTls(SSLContext context) {
        return new Transport(server, context, proxy);
    }

    Transport withProxy(URI url) {
        return new Transport(server, tls, url);
    }

    /** The words that follow the server's name in a message. They leave the proxy's password out. */
    String route() {
        return proxy == null ? "" : " through the proxy " + proxy.getHost() + ":" + port(proxy);
    }

    /** As a request's tag, it takes the body of a success as that arrives, and the {@link Reply} has none. */
    interface Sink {
        /** It is called for each attempt, on a thread that may outlast the attempt's deadline. */
        void accept(Headers headers, InputStream body) throws IOException;
    }

    record Reply(int status, Headers headers, String body) {
        /** The body may hold a signing key. */
        @Override
        public String toString() {
            return "Reply[" + status + "]";
        }
    }

    /**
     * Makes one attempt. The server may have closed an idle connection, which shows only once a request is on its way.
     * So a request that must not be repeated gets a new connection, and any other is sent again on one.
     */
    Reply exchange(Request request, Retry retry, Duration timeout)
            throws ExecutionException, InterruptedException, TimeoutException {
        ConnectionPool pool = client().connectionPool();
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(timeout.toMillis());
        if (retry == Retry.SAFE && pool.idleConnectionCount() > 0) {
            try {
                return call(request, deadline);
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof IOException)) {
                    throw e;
                }
            }
        }
        pool.evictAll();
        return call(request, deadline);
    }

    /** Another thread makes the call, so that this one can be interrupted, and the deadline covers the DNS too. */
    private Reply call(Request request, long deadline)
            throws ExecutionException, InterruptedException, TimeoutException {
        Call call = client().newCall(server.isHttps() ? request : withProxyPassword(request));
        try {
            return Background.THREADS.submit(() -> read(call)).get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            // A replica that hangs still accepts connections, so the next attempt starts from the name's next address.
            timeouts.incrementAndGet();
            client().connectionPool().evictAll();
            throw e;
        } finally {
            call.cancel();
        }
    }

    private static Reply read(Call call) throws IOException {
        try (Response response = call.execute()) {
            InputStream body = TextFile.failingWhenTooLong(
                    response.body().byteStream(),
                    () -> new IllegalStateException("the reply is longer than " + TextFile.LARGE + " bytes"));
            Sink sink = call.request().tag(Sink.class);
            if (sink != null && response.isSuccessful()) {
                sink.accept(response.headers(), body);
                return new Reply(response.code(), response.headers(), "");
            }
            return new Reply(response.code(), response.headers(), new String(body.readAllBytes(), UTF_8));
        }
    }

    /** Redirects are not followed, so the credential goes to this server alone. */
    private synchronized OkHttpClient client() {
        if (http == null) {
            OkHttpClient.Builder builder = new OkHttpClient.Builder()
                    .protocols(List.of(Protocol.HTTP_1_1))
                    .followRedirects(false)
                    .connectTimeout(Duration.ZERO)
                    .readTimeout(Duration.ZERO)
                    .writeTimeout(Duration.ZERO)
                    .connectionPool(new ConnectionPool(64, 30, TimeUnit.SECONDS))
                    .dns(this::addresses);
            if (proxy != null) {
                builder.proxy(new Proxy(
                                proxy.getScheme().startsWith("socks") ? Proxy.Type.SOCKS : Proxy.Type.HTTP,
                                new InetSocketAddress(proxy.getHost(), port(proxy))))
                        .proxyAuthenticator((route, challenge) -> answer(challenge.request()));
            }
            http = (server.isHttps()
                            ? HostCheckingSockets.install(builder, tls)
                            : builder.connectionSpecs(List.of(ConnectionSpec.CLEARTEXT)))
                    .build();
        }
        return http;
    }

    private List<InetAddress> addresses(String name) throws UnknownHostException {
        List<InetAddress> addresses = new ArrayList<>(Dns.SYSTEM.lookup(name));
        Collections.rotate(addresses, -timeouts.get());
        return addresses;
    }

    /** Gives up if there is no password, or the proxy has refused it. */
    private @Nullable Request answer(Request challenged) {
        Request answer = withProxyPassword(challenged);
        return Objects.equals(answer.header(PROXY_AUTHORIZATION), challenged.header(PROXY_AUTHORIZATION))
                ? null
                : answer;
    }

    private Request withProxyPassword(Request request) {
        if (proxy == null || proxy.getUserInfo() == null) {
            return request;
        }
        String basic = Base64.getEncoder().encodeToString(proxy.getUserInfo().getBytes(UTF_8));
        return request.newBuilder()
                .header(PROXY_AUTHORIZATION, "Basic " + basic)
                .build();
    }

    /** The default is curl's. */
    private static int port(URI proxy) {
        return proxy.getPort() < 0 ? 1080 : proxy.getPort();
    }
}
