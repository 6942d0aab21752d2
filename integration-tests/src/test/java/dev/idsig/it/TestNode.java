package dev.idsig.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.idsig.pkg.seal.Seal;
import dev.idsig.protocol.committee.CommitteeJson;
import dev.idsig.protocol.committee.CommitteeMessages.BundleInfo;
import dev.idsig.protocol.committee.CommitteeMessages.Cosign;
import dev.idsig.protocol.committee.CommitteeMessages.Envelope;
import dev.idsig.protocol.committee.CommitteeMessages.NodeInfo;
import dev.idsig.protocol.committee.CommitteeMessages.Sync;
import dev.idsig.protocol.committee.CommitteeMessages.Synced;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.threshold.NodeKeys;
import dev.idsig.threshold.Statement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** The packaged PKG as a node, behind a proxy that has its URL. A test makes it hang or lie by giving the proxy a rule. */
final class TestNode implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    record Reply(int status, String body) {
        static Reply of(Object message) {
            return new Reply(200, CommitteeJson.write(message));
        }

        <T> T as(Class<T> type) {
            assertThat(status).as(body).isEqualTo(200);
            return CommitteeJson.read(body, type, "that reply");
        }

        String refusal(int expected) {
            assertThat(status).as(body).isEqualTo(expected);
            return JsonMapper.shared().readTree(body).required("detail").stringValue();
        }
    }

    /** Answers in the node's place. {@code node} passes the request on. If it throws, the connection breaks. */
    interface Rule {
        Reply answer(String path, String body, Callable<Reply> node) throws Exception;
    }

    static final Rule HONEST = (path, body, node) -> node.call();

    final int index;
    volatile Rule rule = HONEST;
    Path folder;

    private final int port = Jar.freePort();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer proxy =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), Jar.freePort()), 0);
    private RunningJar process;

    TestNode(int index, Path parent) throws Exception {
        this.index = index;
        this.folder = parent.resolve("node-" + index);
        proxy.setExecutor(threads);
        proxy.createContext("/", this::relay);
        proxy.start();
    }

    private void relay(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            String path = exchange.getRequestURI().toString();
            Reply reply = rule.answer(
                    path,
                    body,
                    () -> send(
                            exchange.getRequestMethod(),
                            path,
                            exchange.getRequestHeaders().getFirst("Authorization"),
                            body));
            byte[] bytes = reply.body.getBytes(UTF_8);
            exchange.sendResponseHeaders(reply.status, bytes.length == 0 ? -1 : bytes.length);
            exchange.getResponseBody().write(bytes);
        } catch (Exception e) {
            throw new IOException(e);
        }
    }

    String url() {
        return "http://127.0.0.1:" + proxy.getAddress().getPort();
    }

    TestNode launch() throws Exception {
        process = Jar.PKG
                .withJvm("-XX:+UseSerialGC")
                .launch(
                        Map.of("SERVER_PORT", Integer.toString(port)),
                        "--idsig.domain=example.org",
                        "--idsig.data-dir=" + folder,
                        "--idsig.committee.url=" + url(),
                        "--idsig.committee.poll=500ms",
                        "--idsig.security.failures-per-minute=1000");
        return this;
    }

    void awaitHealth() throws Exception {
        process.awaitHealth();
    }

    void kill() throws Exception {
        process.kill();
    }

    void restart() throws Exception {
        process.close();
        launch().awaitHealth();
    }

    String log() throws IOException {
        return process.output();
    }

    /** Runs one of the jar's commands on its folder. */
    String command(String... words) throws Exception {
        return Jar.PKG
                .run(Stream.concat(Stream.of(words), Stream.of("--idsig.data-dir=" + folder))
                        .toArray(String[]::new))
                .succeeded();
    }

    String adminKey() {
        try {
            return Files.readString(folder.resolve("admin.key")).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** This goes past the proxy. */
    Reply send(String method, String path, String authorization, String body) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        HttpResponse<String> reply = HTTP.send(
                (authorization == null ? request : request.header("Authorization", authorization)).build(),
                HttpResponse.BodyHandlers.ofString());
        return new Reply(reply.statusCode(), reply.body());
    }

    Reply get(String path) throws Exception {
        return send("GET", path, "Bearer " + adminKey(), "");
    }

    Reply post(String route, Object message) throws Exception {
        return send("POST", "/v1/committee/" + route, null, CommitteeJson.write(message));
    }

    Reply postAs(String key, String path, Object message) throws Exception {
        return send("POST", path, "Bearer " + key, CommitteeJson.write(message));
    }

    Reply asAdmin(String path, Object message) throws Exception {
        return postAs(adminKey(), path, message);
    }

    NodeInfo info() throws Exception {
        return get("/v1/committee").as(NodeInfo.class);
    }

    /** What its own operator could read: the values in its database, by name. */
    Map<String, byte[]> secrets() throws Exception {
        Seal seal =
                Seal.fromKeyText(Files.readString(folder.resolve("seal.key"))).orElseThrow();
        Map<String, byte[]> values = new HashMap<>();
        try (java.sql.Connection db = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("pkg.db"));
                java.sql.Statement query = db.createStatement();
                ResultSet rows =
                        query.executeQuery("SELECT root_public_key, name, sealed FROM installation, committee_state")) {
            while (rows.next()) {
                values.put(
                        rows.getString(2),
                        seal.use(
                                        "committee " + rows.getString(1) + " " + rows.getString(2),
                                        rows.getString(3),
                                        byte[]::clone)
                                .orElseThrow());
            }
        }
        return values;
    }

    NodeKeys ballotKeys() throws Exception {
        return new NodeKeys(secrets().get("ballot-key"));
    }

    /** Its signed reply to a request of {@code peers/sync}, with whatever bundle and ballots a test likes. */
    static Reply synced(
            NodeKeys keys, String request, CommitteeRecord record, BundleInfo bundle, List<String> ballots) {
        String challenge = CommitteeJson.read(request, Sync.class, "it").challenge();
        Synced reply = new Synced(
                challenge, record.epoch(), record.plan(), false, true, null, null, null, bundle, ballots, 0, "", false);
        return Reply.of(new Envelope(keys.sign("SYNCED", CommitteeJson.bytes(reply))));
    }

    NodeKeys keys() throws Exception {
        return new NodeKeys(secrets().get("keys"));
    }

    @Override
    public void close() throws Exception {
        proxy.stop(0);
        threads.shutdownNow();
        process.kill();
        process.close();
    }

    static Cosign cosignIn(String envelope) {
        return CommitteeJson.read(
                Statement.read(
                                "COSIGN",
                                CommitteeJson.read(envelope, Envelope.class, "it")
                                        .statement())
                        .orElseThrow()
                        .body(),
                Cosign.class,
                "it");
    }
}
