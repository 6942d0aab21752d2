package dev.idsig.pkg;

import static dev.idsig.pkg.RunningPkg.ok;
import static dev.idsig.pkg.RunningPkg.problem;
import static dev.idsig.pkg.RunningPkg.send;
import static dev.idsig.pkg.RunningPkg.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.idsig.Identity;
import dev.idsig.Revocation;
import dev.idsig.Scheme;
import dev.idsig.SigningKey;
import dev.idsig.client.CommitteeClient;
import dev.idsig.pkg.RunningPkg.Exit;
import dev.idsig.pkg.node.NodeStore;
import dev.idsig.pkg.setup.Stores;
import dev.idsig.protocol.committee.CommitteeJson;
import dev.idsig.protocol.committee.CommitteeMessages.BundleInfo;
import dev.idsig.protocol.committee.CommitteeMessages.Commit;
import dev.idsig.protocol.committee.CommitteeMessages.Confirm;
import dev.idsig.protocol.committee.CommitteeMessages.Deal;
import dev.idsig.protocol.committee.CommitteeMessages.Envelope;
import dev.idsig.protocol.committee.CommitteeMessages.FetchCommitment;
import dev.idsig.protocol.committee.CommitteeMessages.FetchShare;
import dev.idsig.protocol.committee.CommitteeMessages.NodeInfo;
import dev.idsig.protocol.committee.CommitteeMessages.OpenVote;
import dev.idsig.protocol.committee.CommitteeMessages.Prepare;
import dev.idsig.protocol.committee.CommitteeMessages.Sync;
import dev.idsig.protocol.committee.CommitteeMessages.Withdraw;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.protocol.committee.Lineup;
import dev.idsig.protocol.committee.Plan;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.protocol.committee.SignedRecord;
import dev.idsig.server.access.TestIssuer;
import dev.idsig.testing.Processes;
import dev.idsig.threshold.Frost;
import dev.idsig.threshold.NodeKeys;
import dev.idsig.threshold.Sealing;
import dev.idsig.threshold.Statement;
import dev.idsig.threshold.votes.Ballot;
import dev.idsig.threshold.votes.Vote;
import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * Two nodes, one on each database, with every reply held to the OpenAPI document. {@code CommitteeIT} has the faults and
 * the lies. Each test goes on from the one before.
 */
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class CommitteeTest {
    private static final List<RunningPkg> NODES = new ArrayList<>();

    private static TestIssuer issuer;
    private static Path folder;
    private static int plansMade;

    @BeforeAll
    static void start(@TempDir Path temp) throws Exception {
        Processes.require(Frost.whyUnavailable().isEmpty(), "cargo");
        folder = temp;
        issuer = new TestIssuer();
        for (Engine engine : Engine.values()) {
            int port;
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                port = free.getLocalPort();
            }
            NODES.add(engine.start(
                    temp.resolve(engine.name()),
                    "--server.port=" + port,
                    "--idsig.committee.url=http://127.0.0.1:" + port,
                    "--idsig.committee.poll=200ms",
                    issuer.arguments().get(0),
                    "--idsig.security.oidc.audience=http://127.0.0.1:" + port));
        }
    }

    @AfterAll
    static void stop() {
        NODES.forEach(RunningPkg::close);
        Optional.ofNullable(issuer).ifPresent(TestIssuer::close);
    }

    private static RunningPkg node(int index) {
        return NODES.get(index - 1);
    }

    private static NodeInfo info(RunningPkg node) {
        return CommitteeJson.read(node.get("/v1/committee").toString(), NodeInfo.class, "it");
    }

    private static HttpResponse<String> post(RunningPkg node, String key, String route, Object message) {
        return node.post(key, "/v1/committee/" + route, CommitteeJson.write(message));
    }

    private static HttpResponse<String> share(RunningPkg node, String key, String name, Long period) {
        return post(
                node,
                key,
                "shares",
                new FetchShare(name, "chch", period, Sealing.generate().publicKey(), null));
    }

    private static Plan plan(String domain, int threshold) {
        List<Seat> seats = Stream.of(1, 2)
                .map(index -> {
                    NodeInfo info = info(node(index));
                    return new Seat(index, info.url(), info.signingKey());
                })
                .toList();
        String base = info(node(1)).record();
        return new Plan(
                1,
                domain,
                new Lineup(base == null ? 1 : SignedRecord.parse(base).content().epoch() + 1, threshold, seats),
                3600,
                new Plan.Terms(86_400, 60),
                List.of(1, 2),
                base,
                Instant.EPOCH.plusSeconds(++plansMade),
                "0");
    }

    private static HttpResponse<String> approve(RunningPkg node, Plan plan) {
        return post(node, node.adminKey(), "plans", plan);
    }

    private static String token(RunningPkg node) {
        return issuer.token(claims -> claims.audience(info(node).url()));
    }

    private static NodeStore.Values stored(RunningPkg node) {
        return node.context().getBean(Stores.class).node().values();
    }

    private static List<String> sealingKeys(Plan plan) {
        return NODES.stream()
                .map(node -> text(ok(post(node, "", "ceremony/prepare", new Prepare(plan.id()))), "/sealingKey"))
                .toList();
    }

    /** Has both nodes approve and confirm, and gives what the relay then holds. */
    private static Commit confirm(Plan plan) {
        NODES.forEach(node -> ok(approve(node, plan)));
        Deal deal = new Deal(plan.id(), sealingKeys(plan));
        List<String> dealings = NODES.stream()
                .map(node -> text(ok(post(node, "", "ceremony/deal", deal)), "/dealing"))
                .toList();
        List<JsonNode> confirmed = NODES.stream()
                .map(node -> ok(post(node, "", "ceremony/confirm", new Confirm(plan.id(), dealings))))
                .toList();
        return Commit.of(
                plan,
                text(confirmed.get(0), "/record"),
                confirmed.stream().map(each -> text(each, "/confirmation")).toList());
    }

    private static void holdCeremony() {
        Plan plan = plan("example.org", 2);
        ok(post(node(1), "", "ceremony/commit", confirm(plan)));
        awaitEpoch(plan);
    }

    private static void awaitEpoch(Plan plan) {
        soon(() -> assertThat(NODES).allSatisfy(node -> {
            assertThat(info(node).bundle()).isNotNull().returns(plan.lineup().epoch(), BundleInfo::epoch);
            assertThat(node.get("/v1/authorities").get("authorities"))
                    .hasSize((int) plan.lineup().epoch());
        }));
    }

    /** Signs in to the console, and gives the reply for a page. */
    private static HttpResponse<String> page(RunningPkg node, String page) {
        HttpResponse<String> door = send(node.anonymous("/console/sign-in"));
        String ticket = door.body().replaceFirst("(?s).*?name=\"ticket\" value=\"(.+?)\".*", "$1");
        String part = "--b\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n%s\r\n";
        HttpResponse<String> signedIn = send(node.anonymous("/console/sign-in")
                .header("Cookie", cookie(door))
                .header("Content-Type", "multipart/form-data; boundary=b")
                .POST(HttpRequest.BodyPublishers.ofString(
                        part.formatted("ticket", ticket) + part.formatted("key", node.adminKey()) + "--b--\r\n")));
        return send(node.anonymous("/console/" + page).header("Cookie", cookie(signedIn)));
    }

    private static String cookie(HttpResponse<String> reply) {
        return reply.headers().firstValue("Set-Cookie").orElseThrow().split(";", 2)[0];
    }

    private static void soon(Runnable check) {
        await().atMost(Duration.ofMinutes(2)).untilAsserted(check::run);
    }

    /** Has both nodes draw nonces for a vBNN key. */
    private static FetchShare secondRound() {
        Map<Integer, byte[]> round = Stream.of(1, 2)
                .collect(Collectors.toMap(
                        index -> index,
                        index -> Base64.getDecoder()
                                .decode(text(
                                        ok(post(
                                                node(index),
                                                node(index).adminKey(),
                                                "commitments",
                                                new FetchCommitment("alice", null))),
                                        "/value"))));
        return new FetchShare("alice", "vbnn", null, Sealing.generate().publicKey(), round);
    }

    private static SigningKey fetch(Scheme scheme) {
        return CommitteeClient.of(info(node(1)).record())
                .apiKeys(List.of("2-" + node(2).adminKey(), "1-" + node(1).adminKey()))
                .fetchKey(scheme, Identity.of("alice"));
    }

    @Test
    @Order(1)
    void aNodeStartsWithNoAuthorityAndRefusesAPlanThatIsWrongOrFromNoAdministrator() {
        RunningPkg node = node(1);
        assertThat(problem(409, node.fetchKey(node.adminKey(), "alice"))).contains("only shares");
        assertThat(problem(409, node.post("/v1/sign", "{'identity': 'alice', 'message': ''}")))
                .contains("only shares");
        assertThat(problem(409, node.post("/v1/authorities", ""))).contains("plan --rotate");
        assertThat(List.of(
                        send(node.anonymous("/v1/trust-bundle")),
                        node.post("/v1/enrolments", "{'names': ['a']}"),
                        node.post("/v1/revocations", "{'identity': 'a'}"),
                        share(node, node.adminKey(), "a", null)))
                .allSatisfy(reply -> assertThat(problem(409, reply)).contains("no ceremony"));
        assertThat(node.get("/v1/authorities").get("authorities")).isEmpty();
        assertThat(node.get("/v1/fleet/summary").toString()).contains("0");
        assertThat(node.health("committee").toString()).contains("UP", "no ceremony");
        assertThat(send(node.admin("/actuator/prometheus")).body())
                .contains("idsig_pkg_committee_epoch 0.0")
                .contains(Stream.of("../docs/monitoring.md", "../compatibility/metrics.txt")
                        .flatMap(file -> Pattern.compile("idsig_pkg_committee_(?!faults)\\w+")
                                .matcher(contentOf(new File(file), UTF_8))
                                .results())
                        .map(MatchResult::group)
                        .toList());
        assertThat(node.folder().resolve("public/root.pem")).doesNotExist();
        assertThat(page(node, "").headers().firstValue("Location")).hasValue("committee");
        assertThat(page(node, "committee").body())
                .contains(
                        "has finished no ceremony",
                        plan("example.org", 2).lineup().nodes().get(0).fingerprint());
        assertThat(page(node, "root.pem").statusCode()).isEqualTo(409);

        problem(403, post(node, node.apiKey("'admin'", "'truck-*'"), "plans", plan("example.org", 2)));
        assertThat(problem(400, post(node, node.adminKey(), "plans", plan("example.org", 1))))
                .contains("more than half");
        assertThat(problem(409, post(node, node.adminKey(), "plans", plan("example.com", 2))))
                .contains("this node is for example.org");
        assertThat(problem(400, node.post("/v1/committee/ceremony/confirm", "{'plan': '', 'dealings': [null]}")))
                .contains("dealings is missing or wrong");
        assertThat(problem(400, post(node, "", "peers/sign", new Envelope("x"))))
                .contains("not signed");
        assertThat(problem(
                        409,
                        post(
                                node,
                                "",
                                "peers/sign",
                                new Envelope(new NodeKeys(new byte[64]).sign("COSIGN", new byte[0])))))
                .contains("not signed by a node that this one knows");
        assertThat(ok(post(node, "", "peers/sync", new Sync("0", 0, null, 7, "unknown")))
                        .has("statement"))
                .isTrue();
    }

    @Test
    @Order(2)
    void afterTheCeremonyItGivesSharesOnAPkgsTerms() {
        holdCeremony();
        assertThat(fetch(Scheme.VBNN).authority())
                .isEqualTo(node(2).bundle().authorities().get(0).authority());

        RunningPkg node = node(2);
        String token = token(node);
        long period = ok(share(node, token, "alice", null)).get("period").longValue();
        long lastIssued = node.lastAuditId();
        problem(403, share(node, token, "bob", null));
        problem(401, share(node(1), token, "alice", null));
        assertThat(problem(400, share(node, token, "alice", period + 2))).contains("only for the current period");
        assertThat(problem(
                        401,
                        share(
                                node,
                                issuer.token(claims -> claims.audience(
                                        List.of(info(node).url(), info(node(1)).url()))),
                                "alice",
                                null)))
                .contains("and no other");
        assertThat(problem(400, post(node, token, "shares", new FetchShare("alice", "chch", null, new byte[32], null))))
                .contains("small order");
        assertThat(problem(
                        400,
                        post(
                                node,
                                token,
                                "shares",
                                new FetchShare("alice", "vbnn", null, new byte[32], Map.of(2, new byte[66])))))
                .contains("exactly 2");
        problem(
                409,
                post(
                        node,
                        token,
                        "shares",
                        new FetchShare(
                                "alice",
                                "vbnn",
                                null,
                                Sealing.generate().publicKey(),
                                Map.of(1, new byte[66], 2, new byte[66]))));
        assertThat(node.actionsAfter(lastIssued)).doesNotContain("key.issued");
    }

    @Test
    @Order(3)
    void aReplicaSharesEverythingButTheNonces() {
        RunningPkg node = node(2);
        String key = node.adminKey();
        FetchShare second = secondRound();

        try (RunningPkg replica = RunningPkg.start(
                node.folder(),
                node.properties().stream()
                        .filter(each -> !each.startsWith("--server.port"))
                        .toArray(String[]::new))) {
            assertThat(problem(409, post(replica, key, "shares", second))).contains("no nonces");
            assertThat(problem(409, post(node, token(node), "shares", second))).contains("no nonces");
            ok(post(node, key, "shares", second));
            assertThat(problem(409, post(node, key, "shares", second))).contains("no nonces");

            ok(share(node, key, "truck", null));
            assertThat(replica.revoke("truck").get("votes").toString())
                    .isEqualTo("{\"count\":1,\"needed\":2,\"inForce\":false}");
            assertThat(problem(409, share(node, key, "truck", null))).contains("still open");
            assertThat(node.get("/v1/identities?name=truck").get("voteOn").intValue())
                    .isZero();
            assertThat(page(node, "committee").body())
                    .contains("Any 2 of these 2 nodes", ">answers<", "generation 0", "1 of 2 needed: 2");
            assertThat(page(node, "").body()).contains("href=\"committee\"", "shares");
            assertThat(page(node, "root.pem").body())
                    .isEqualTo(SignedRecord.parse(info(node).record()).content().rootPem());
            assertThat(page(node, "authorities").body())
                    .contains("plan --rotate")
                    .doesNotContain("Create an authority");
        }
    }

    @Test
    @Order(4)
    void aListOf20000NamesIsOneVoteEachAndSafeToRepeat() {
        String list = IntStream.range(0, 20_000)
                .mapToObj(i -> "'meter-" + i + "'")
                .collect(Collectors.joining(",", "{'names': [", "]}"));
        assertThat(node(1).ok("/v1/revocations/batch", list)
                        .at("/results/19999/votes/count")
                        .intValue())
                .isOne();
        soon(() -> assertThat(info(node(2)).openVotes()).isEqualTo(20_001));
        node(2).ok("/v1/revocations/batch", list);
        soon(() -> assertThat(node(1).bundle().revocations().size()).isEqualTo(20_000));

        JsonNode again =
                node(1).ok("/v1/revocations/batch", "{'names': ['meter-7']}").at("/results/0");
        assertThat(again.toString()).contains("\"generation\":0", "\"changed\":false", "\"inForce\":true");
        assertThat(info(node(1)).open()).singleElement().returns(List.of(2), OpenVote::voters);
    }

    @Test
    @Order(5)
    void aNodesVoteOnAnAuthorityBindsItAtOnce() {
        holdCeremony();
        RunningPkg node = node(1);
        String old = text(node.get("/v1/authorities"), "/authorities/0/id");
        String next = text(node.get("/v1/authorities"), "/authorities/1/id");

        assertThat(text(node.ok("/v1/authorities/" + next + "/activate?force=true", ""), "/state"))
                .isEqualTo("pending");
        long period =
                ok(share(node, node.adminKey(), "alice", null)).get("period").longValue();
        assertThat(problem(409, share(node, node.adminKey(), "alice", period + 1)))
                .contains("retire it before period");
        assertThat(node.ok("/v1/authorities/" + old + "/distrust", "{}").has("distrustedFrom"))
                .isFalse();
        assertThat(problem(409, share(node, node.adminKey(), "alice", null))).contains("voted to distrust");

        node(2).ok("/v1/authorities/" + next + "/activate?force=true", "");
        soon(() -> assertThat(text(node.get("/v1/authorities"), "/authorities/0/id"))
                .isEqualTo(next));
        assertThat(fetch(Scheme.CYH).authority().id()).isEqualTo(next);
    }

    @Test
    @Order(6)
    void aNodeThatCastsABallotWhichSaysNothingNewIsNamed() {
        NodeKeys liar = stored(node(2)).use("ballot-key", NodeKeys::new).orElseThrow();
        CommitteeRecord record = SignedRecord.parse(info(node(2)).record()).content();
        node(2).revoke("van");
        Vote idle = Vote.revoke(new Revocation(
                Revocation.nameHash("example.org", Identity.of("van")),
                0,
                node(2).clock().instant().plusSeconds(5)));
        Stores stores = node(2).context().getBean(Stores.class);
        stores.ledger()
                .runInOwnTurn(turn -> stores.node()
                        .addBallots(List.of(Ballot.sign(liar, record.root(), record.epoch(), List.of(idle)))));

        soon(() -> assertThat(info(node(1)).peers().get(0).fault()).contains("its earlier votes cover"));
    }

    @Test
    @Order(7)
    void aRelayCanCommitNoPlanThatIsWithdrawnOrOvertaken() {
        Plan first = plan("example.org", 2);
        Plan unconfirmed = plan("example.org", 2);
        Plan second = plan("example.org", 2);
        Commit ofFirst = confirm(first);
        List<String> firstKeys = sealingKeys(first);
        assertThat(stored(node(1)).names()).noneMatch(name -> name.endsWith("sealing-secret"));

        NODES.forEach(node -> ok(approve(node, second)));
        assertThat(problem(
                        409,
                        post(
                                node(1),
                                "",
                                "ceremony/deal",
                                new Deal(
                                        second.id(), List.of(sealingKeys(second).get(0), firstKeys.get(1))))))
                .contains("no sealing key that node 2 has signed for this plan");
        assertThat(Stream.of(firstKeys, sealingKeys(second))
                        .map(keys -> Statement.read("SEALING-KEY", keys.get(0))
                                .orElseThrow()
                                .body())
                        .map(body -> HexFormat.of().formatHex(body, 32, 64)))
                .doesNotHaveDuplicates();
        Commit ofSecond = confirm(second);
        for (Plan earlier : List.of(first, unconfirmed)) {
            assertThat(problem(409, approve(node(1), earlier))).contains("confirmed the later plan " + second.id());
        }

        Withdraw withdraw = new Withdraw(second.id());
        problem(403, post(node(1), node(1).apiKey("'admin'", "'truck-*'"), "withdrawals", withdraw));
        ok(post(node(1), node(1).adminKey(), "withdrawals", withdraw));
        for (Commit withheld : List.of(ofFirst, ofSecond)) {
            assertThat(problem(409, post(node(1), "", "ceremony/commit", withheld)))
                    .contains("withdrawn");
        }
        problem(409, approve(node(1), first));

        // The relay is quicker than the second operator, so the ceremony must be finished after all.
        ok(post(node(2), "", "ceremony/commit", ofSecond));
        assertThat(problem(409, post(node(2), node(2).adminKey(), "withdrawals", withdraw)))
                .contains("too late");
        ok(approve(node(1), second));
        awaitEpoch(second);
        assertThat(stored(node(1)).names()).noneMatch(name -> name.startsWith("ceremony/"));
    }

    @Test
    @Order(8)
    void aNodeRefusesToStartWithAnAudienceThatIsNotItsUrl() {
        assertThatThrownBy(() -> Engine.SQLITE.start(
                        folder.resolve("third"),
                        "--idsig.committee.url=http://127.0.0.1:1",
                        issuer.arguments().get(0),
                        issuer.arguments().get(1)))
                .hasStackTraceContaining("audience is not this node's URL");
    }

    @Test
    @Order(9)
    void itsSharesMoveToANewSealAndItsBackupRestoresWithABundle() throws Exception {
        RunningPkg node = node(1);
        Path backup = folder.resolve("backup");
        Path seal = folder.resolve("new.key");
        node.command("reseal", seal).succeeded();
        RunningPkg.commandIn(node.folder(), "backup", backup, "--idsig.seal.key-file=" + seal)
                .succeeded();
        Path bundle = Files.writeString(folder.resolve("bundle"), node(2).jws());
        long drawnAt = System.nanoTime();
        FetchShare second = secondRound();
        node.close();

        Path restored = Files.createDirectory(folder.resolve("restored"));
        Files.copy(node.folder().resolve("admin.key"), restored.resolve("admin.key"));
        Exit restore = RunningPkg.commandIn(restored, "restore", backup, bundle, "--idsig.seal.key-file=" + seal);
        assertThat(restore.succeeded()).contains("until it has caught up");
        assertThatThrownBy(() -> RunningPkg.start(restored, "--idsig.seal.key-file=" + seal))
                .hasStackTraceContaining("is a node of a committee");
        NODES.set(
                0,
                RunningPkg.start(
                        restored,
                        Stream.concat(node.properties().stream(), Stream.of("--idsig.seal.key-file=" + seal))
                                .toArray(String[]::new)));

        soon(() -> assertThat(info(node(1)).problem()).isNull());
        assertThat(fetch(Scheme.WATERS).authority()).isEqualTo(node(1).authority());
        HttpResponse<String> afterRestart = post(node(1), node(1).adminKey(), "shares", second);
        assumeTrue(
                System.nanoTime() - drawnAt < Duration.ofMinutes(1).toNanos(), "the nonces would have expired anyway");
        assertThat(problem(409, afterRestart)).contains("no nonces");
    }
}
