package dev.idsig.it;

import static dev.idsig.it.TestCommittee.CONTEXT;
import static dev.idsig.it.TestCommittee.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idsig.Authority;
import dev.idsig.Digest;
import dev.idsig.Identity;
import dev.idsig.Revocation;
import dev.idsig.Revocations;
import dev.idsig.Ring;
import dev.idsig.Scheme;
import dev.idsig.Signer;
import dev.idsig.SigningKey;
import dev.idsig.Status;
import dev.idsig.TrustBundle;
import dev.idsig.client.CommitteeClient;
import dev.idsig.client.RenewingKey;
import dev.idsig.it.TestNode.Reply;
import dev.idsig.protocol.Messages;
import dev.idsig.protocol.bundle.BundleJws;
import dev.idsig.protocol.committee.CommitteeJson;
import dev.idsig.protocol.committee.CommitteeMessages.BundleInfo;
import dev.idsig.protocol.committee.CommitteeMessages.Commit;
import dev.idsig.protocol.committee.CommitteeMessages.Committed;
import dev.idsig.protocol.committee.CommitteeMessages.Confirm;
import dev.idsig.protocol.committee.CommitteeMessages.Confirmed;
import dev.idsig.protocol.committee.CommitteeMessages.Cosign;
import dev.idsig.protocol.committee.CommitteeMessages.Cosigned;
import dev.idsig.protocol.committee.CommitteeMessages.Deal;
import dev.idsig.protocol.committee.CommitteeMessages.Dealt;
import dev.idsig.protocol.committee.CommitteeMessages.Envelope;
import dev.idsig.protocol.committee.CommitteeMessages.FetchCommitment;
import dev.idsig.protocol.committee.CommitteeMessages.FetchShare;
import dev.idsig.protocol.committee.CommitteeMessages.Part;
import dev.idsig.protocol.committee.CommitteeMessages.Prepare;
import dev.idsig.protocol.committee.CommitteeMessages.Prepared;
import dev.idsig.protocol.committee.CommitteeMessages.Votes;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.protocol.committee.Plan;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.protocol.committee.SignedRecord;
import dev.idsig.protocol.items.SignedItem;
import dev.idsig.protocol.pkg.RevocationMessages.Revoked;
import dev.idsig.testing.Processes.Exit;
import dev.idsig.threshold.Ceremony;
import dev.idsig.threshold.Frost;
import dev.idsig.threshold.NodeKeys;
import dev.idsig.threshold.Nonces;
import dev.idsig.threshold.Sealing;
import dev.idsig.threshold.SharedAuthority;
import dev.idsig.threshold.Statement;
import dev.idsig.threshold.votes.Ballot;
import dev.idsig.threshold.votes.Vote;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** The life of one committee, 3 of 4, from its first ceremony to a resharing. Each test goes on from the one before. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class CommitteeIT {
    private static final Identity ALICE = Identity.of("alice");
    private static final Digest DIGEST = Digest.of(new byte[0]);

    private static TestCommittee committee;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        committee = new TestCommittee(folder, 4);
    }

    @AfterAll
    static void stop() throws Exception {
        if (committee != null) {
            committee.close();
        }
    }

    @AfterEach
    void beHonestAgain() {
        committee.nodes.forEach(node -> node.rule = TestNode.HONEST);
    }

    private static TestNode node(int index) {
        return committee.node(index);
    }

    private static Plan firstPlan() throws Exception {
        return committee.plan("--domain", "example.org", "--threshold", 3, node(1), node(2), node(3), node(4));
    }

    private static Plan variantOf(Plan plan, String random) {
        return new Plan(
                plan.version(),
                plan.domain(),
                plan.lineup(),
                plan.lifetimeSeconds(),
                plan.authority(),
                plan.dealers(),
                plan.base(),
                plan.madeAt().minusMillis(1),
                random);
    }

    private static Deal deal(Plan plan) throws Exception {
        List<String> keys = new ArrayList<>();
        for (Seat seat : plan.lineup().nodes()) {
            keys.add(node(seat.index())
                    .post("ceremony/prepare", new Prepare(plan.id()))
                    .as(Prepared.class)
                    .sealingKey());
        }
        return new Deal(plan.id(), keys);
    }

    private static List<String> dealings(Plan plan) throws Exception {
        Deal deal = deal(plan);
        List<String> dealings = new ArrayList<>();
        for (int dealer : plan.dealers()) {
            dealings.add(
                    node(dealer).post("ceremony/deal", deal).as(Dealt.class).dealing());
        }
        return dealings;
    }

    private static List<String> with(List<String> list, int node, String replacement) {
        List<String> changed = new ArrayList<>(list);
        changed.set(node - 1, replacement);
        return changed;
    }

    private static Reply confirm(int node, Plan plan, List<String> dealings) throws Exception {
        return node(node).post("ceremony/confirm", new Confirm(plan.id(), dealings));
    }

    private static Commit commitOf(Plan plan, List<Confirmed> confirmed) {
        return Commit.of(
                plan,
                confirmed.get(0).record(),
                confirmed.stream().map(Confirmed::confirmation).toList());
    }

    private static RenewingKey device(String folder, Scheme scheme, List<String> tokens) throws IOException {
        return RenewingKey.ofCommitteeDevice(
                        CommitteeClient.of(committee.record()), committee.folder.resolve(folder), tokens)
                .scheme(scheme)
                .start();
    }

    private static SigningKey keyOf(RenewingKey device) {
        return SigningKey.fromPem(device.exportSecretPem());
    }

    private static String credential(String folder, int node) throws IOException {
        return JsonMapper.shared()
                .readTree(Files.readString(committee.folder.resolve(folder + "/credential-" + node + ".json")))
                .required("apiKey")
                .stringValue();
    }

    private static Reply share(int node, String key, String name) throws Exception {
        return node(node)
                .postAs(
                        key,
                        "/v1/committee/shares",
                        new FetchShare(name, "chch", null, Sealing.generate().publicKey(), null));
    }

    @Test
    @Order(1)
    void aDishonestDealerIsNamedAndNothingComesOfThePlan() throws Exception {
        Plan plan = firstPlan();
        assertThat(node(1).post("ceremony/deal", new Deal(plan.id(), List.of())).refusal(409))
                .contains("approve");
        committee.approve(plan);
        List<String> dealings = dealings(plan);
        NodeKeys liar = node(2).keys();

        byte[] body = Statement.read("DEALING", dealings.get(1)).orElseThrow().body();
        body[500] ^= 1;
        node(2).rule = (path, request, node) ->
                path.endsWith("/deal") ? Reply.of(new Dealt(liar.sign("DEALING", body))) : node.call();
        Exit run = committee.runCeremony("1s");
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.output())
                .hasLineCount(1)
                .contains("node 2 has made a wrong dealing", "idsig committee withdraw");

        List<byte[]> keys = deal(plan).sealingKeys().stream()
                .map(text -> Arrays.copyOfRange(
                        Statement.read("SEALING-KEY", text).orElseThrow().body(), 32, 64))
                .toList();
        Ceremony ceremony = Ceremony.making(
                HexFormat.of().parseHex(plan.id()),
                3,
                Set.of(1, 2, 3, 4),
                new Ceremony.NewAuthority(0, "example.org", 1, 1));
        byte[] other = ceremony.deal(2, Map.of(), index -> keys.get(index - 1), new SecureRandom());
        byte[] withBallotKeys = body.clone();
        System.arraycopy(other, 0, withBallotKeys, 0, other.length);
        List<String> second = with(dealings, 2, liar.sign("DEALING", withBallotKeys));
        withBallotKeys[body.length - 1] ^= 1;
        assertThat(confirm(1, plan, with(dealings, 2, liar.sign("DEALING", withBallotKeys)))
                        .refusal(409))
                .startsWith("the groups of dealers [[1, 3, 4], [2]] list different ballot keys");
        List<Confirmed> confirmed = new ArrayList<>();
        for (int node = 1; node <= 4; node++) {
            confirmed.add(confirm(node, plan, node < 4 ? dealings : second).as(Confirmed.class));
        }
        assertThat(confirm(1, plan, second).refusal(409))
                .isEqualTo("node 2 has signed two different dealings for this plan");
        assertThat(node(1).post("ceremony/commit", commitOf(plan, confirmed)).refusal(409))
                .startsWith("node 2 has dealt differently to the groups of nodes [[1, 2, 3], [4]]");
        assertThat(node(1).get("/v1/trust-bundle").refusal(409)).contains("no ceremony");
    }

    @Test
    @Order(2)
    void aRelayCanNeitherAlterNorReplayNorCommitSomeNodesAlone() throws Exception {
        Plan plan = firstPlan();
        Plan abandoned = variantOf(plan, "abandoned");
        committee.approve(abandoned);
        List<String> oldDealings = dealings(abandoned);
        List<Confirmed> oldConfirmed = new ArrayList<>();
        for (int node = 1; node <= 4; node++) {
            oldConfirmed.add(confirm(node, abandoned, oldDealings).as(Confirmed.class));
        }
        committee.approve(plan);
        assertThat(committee
                        .idsig(
                                "committee",
                                "withdraw",
                                "--pkg-url",
                                node(1),
                                "--api-key-file",
                                "/node-1/admin.key",
                                "/plan.json")
                        .succeeded())
                .contains("will not commit plan " + plan.id());
        assertThat(node(1).post("ceremony/prepare", new Prepare(plan.id())).refusal(409))
                .contains("withdrawn");
        assertThat(committee
                        .idsig(
                                "committee",
                                "approve",
                                "--pkg-url",
                                node(1),
                                "--api-key-file",
                                "/node-1/admin.key",
                                "/plan.json")
                        .succeeded())
                .contains(plan.id(), plan.lineup().nodes().get(3).fingerprint());
        assertThat(node(1).log()).contains(plan.lineup().nodes().get(0).fingerprint());
        assertThat(node(1).post("ceremony/commit", commitOf(abandoned, oldConfirmed))
                        .refusal(409))
                .contains("not the last");

        List<String> dealings = dealings(plan);
        assertThat(dealings(plan)).isEqualTo(dealings);
        String third = dealings.get(2);
        for (String wrong : List.of(
                oldDealings.get(2),
                dealings.get(0),
                third.substring(0, 300) + (third.charAt(300) == 'A' ? 'B' : 'A') + third.substring(301))) {
            assertThat(confirm(1, plan, with(dealings, 3, wrong)).refusal(409))
                    .isEqualTo("the relay has passed on no dealing that node 3 has signed for this plan");
        }
        assertThat(confirm(1, plan, dealings.subList(0, 3)).refusal(409)).contains("3 dealings");

        List<Confirmed> confirmed = new ArrayList<>();
        for (int node = 1; node <= 4; node++) {
            confirmed.add(confirm(node, plan, dealings).as(Confirmed.class));
        }
        Commit commit = commitOf(plan, confirmed);
        for (Commit wrong : List.of(
                Commit.of(plan, commit.record(), commit.confirmations().subList(0, 3)),
                Commit.of(
                        plan,
                        commit.record(),
                        with(commit.confirmations(), 4, oldConfirmed.get(3).confirmation())),
                Commit.of(plan, oldConfirmed.get(0).record(), commit.confirmations()))) {
            assertThat(node(1).post("ceremony/commit", wrong).refusal(409)).containsAnyOf("the relay", "not confirmed");
        }

        String fourth = new String(
                Statement.read("CONFIRMATION", commit.confirmations().get(3))
                        .orElseThrow()
                        .body(),
                UTF_8);
        for (String padded :
                List.of(fourth + " ", fourth.replace("\"dealings\":{", "\"dealings\":{\"0\":\"padding\","))) {
            List<String> confirmations =
                    with(commit.confirmations(), 4, node(4).keys().sign("CONFIRMATION", padded.getBytes(UTF_8)));
            assertThat(node(1).post("ceremony/commit", Commit.of(plan, commit.record(), confirmations))
                            .refusal(409))
                    .contains("node 4 has signed");
        }

        node(1).post("ceremony/commit", commit).as(Committed.class);
        soon().untilAsserted(() -> assertThat(node(4).info().bundle()).isNotNull());
        assertThat(committee.runCeremony("2m").succeeded()).contains("epoch 1, with 3 of 4 nodes");
        soon().ignoreExceptions()
                .untilAsserted(() -> assertThat(committee.nodes).allSatisfy(node -> {
                    assertThat(node.folder.resolve("public/root.pem"))
                            .hasSameTextualContentAs(committee.folder.resolve("public/root.pem"));
                    assertThat(node.folder.resolve("public/authority.pem"))
                            .hasSameTextualContentAs(committee.folder.resolve("public/authority.pem"));
                    assertThat(node.secrets().keySet()).noneMatch(name -> name.startsWith("ceremony"));
                }));
    }

    /** {@code stress/committee} names the first release's command line as the verifier. */
    @Test
    @Order(3)
    void everyThreeNodesGiveKeysOfAllSchemesThatVerifyAndTwoGiveNone() throws Exception {
        StringBuilder items = new StringBuilder();
        for (int[] nodes : new int[][] {{1, 2, 3}, {1, 2, 4}, {1, 3, 4}, {2, 3, 4}}) {
            CommitteeClient client = committee.client(nodes);
            for (Scheme scheme : Scheme.values()) {
                try (SigningKey key = client.fetchKey(scheme, ALICE)) {
                    List<Identity> signers = scheme.isRing() ? List.of(ALICE, Identity.of("bob")) : List.of(ALICE);
                    Signer signer = scheme.isRing() ? key.signer(CONTEXT, Ring.of(signers)) : key.signer(CONTEXT);
                    items.append(Messages.write(SignedItem.of(
                                    signers, CONTEXT, dev.idsig.protocol.Message.of(DIGEST), signer.sign(DIGEST))))
                            .append('\n');
                }
            }
        }
        Files.writeString(committee.folder.resolve("items"), items);
        Jar verifier = Optional.ofNullable(System.getProperty("committee.verifier"))
                .map(Jar::packaged)
                .orElse(Jar.CLI);
        assertThat(committee
                        .run(
                                verifier,
                                "verify-batch",
                                "--json",
                                "--pkg-url",
                                node(2),
                                "--root",
                                "/public/root.pem",
                                "/items")
                        .succeeded()
                        .lines())
                .filteredOn(line -> line.contains("\"status\":\"VALID\""))
                .hasSize(20);

        assertThatThrownBy(() -> committee.client(1, 3).fetchKey(Scheme.CHCH, ALICE))
                .hasMessageContainingAll("takes 3 of its 4", "no credential for node 2", "no credential for node 4");
        assertThat(node(1).get("/v1/audit?action=key.issued").body()).contains("\"share\":true", "alice");
    }

    @Test
    @Order(4)
    void aWrongShareIsNamedAndTheKeyComesFromTheOthers() throws Exception {
        SharedAuthority authority =
                new SharedAuthority(committee.content().readAuthorities().get(0));
        byte[] wrongSecret = Arrays.copyOf(new byte[] {0, 1}, 32);
        AtomicInteger lies = new AtomicInteger();
        node(1).rule = (path, body, node) -> {
            Reply honest = node.call();
            if (!path.endsWith("/shares")) {
                return honest;
            }
            FetchShare request = CommitteeJson.read(body, FetchShare.class, "a request");
            Part part = honest.as(Part.class);
            SharedAuthority.SharedKey key = authority.key(Scheme.named(request.scheme()), ALICE, part.period(), 0);
            byte[] share =
                    key.share(1, wrongSecret, new Nonces(), "", new TreeMap<>()).orElse(wrongSecret.clone());
            lies.incrementAndGet();
            return Reply.of(new Part(
                    part.epoch(),
                    part.authorityId(),
                    part.period(),
                    0,
                    Sealing.sealAndWipe(request.wrapTo(), key.info(1), share)));
        };
        // So that the liar is among the first three to answer.
        node(4).rule = (path, body, node) -> {
            soon().until(() -> lies.get() > 0 || path.contains("/peers/"));
            return node.call();
        };
        for (Scheme scheme : Scheme.values()) {
            lies.set(0);
            assertThat(committee.verdict(committee.client(1, 2, 3, 4).fetchKey(scheme, ALICE), 2))
                    .isEqualTo(Status.VALID);
            assertThatThrownBy(() -> committee.client(1, 2, 3).fetchKey(scheme, ALICE))
                    .hasMessageContaining("node 1 (" + node(1).url() + ") has given a wrong share");
        }
    }

    @Test
    @Order(5)
    void aDeviceHasACredentialForEachNodeThatIsUselessAtTheOthers() throws Exception {
        List<String> tokens = committee.tokens("truck", 3, 1, 4, 2);
        assertThat(tokens.get(0)).startsWith("3-idsig_");
        assertThat(node(1).postAs(tokens.get(0), "/v1/enrolments/redeem", Map.of("credentialHash", "0".repeat(64)))
                        .refusal(401))
                .contains("not one of this PKG's");
        Files.write(committee.folder.resolve("tokens"), tokens);

        committee
                .idsig("device", "--committee", "/public/committee.jws", "--token-file", "/tokens", "/truck")
                .succeeded();

        assertThat(committee.verdict(
                        SigningKey.fromPem(Files.readString(committee.folder.resolve("truck/chch.pem"))), 1))
                .isEqualTo(Status.VALID);
        assertThat(share(1, credential("truck", 1), "truck").status()).isEqualTo(200);
        assertThat(share(2, credential("truck", 1), "truck").status()).isEqualTo(401);
        assertThat(share(1, credential("truck", 1), "alice").status()).isEqualTo(403);
    }

    @ParameterizedTest
    @ValueSource(strings = {"chch", "vbnn"})
    @Order(5)
    void theRustProgramAndPythonEnrolAndRenewPastANodeThatLiesOrIsDown(String scheme) throws Exception {
        String folder = "drone-" + scheme;
        Files.write(committee.folder.resolve("drone-tokens"), committee.tokens(folder, 4, 2, 1, 3));
        AtomicBoolean hasLied = new AtomicBoolean();
        node(1).rule = (path, body, node) -> {
            if (!path.endsWith("/shares")) {
                return node.call();
            }
            Part part = node.call().as(Part.class);
            FetchShare request = CommitteeJson.read(body, FetchShare.class, "a request");
            SharedAuthority.SharedKey key = new SharedAuthority(
                            committee.content().readAuthorities().get(0))
                    .key(Scheme.named(scheme), Identity.of(folder), part.period(), 0);
            byte[] wrong = Arrays.copyOf(new byte[] {0, 1}, 32);
            byte[] sealed = Sealing.sealAndWipe(
                    request.wrapTo(),
                    key.info(1),
                    key.share(1, wrong, new Nonces(), "", new TreeMap<>()).orElse(wrong));
            hasLied.set(true);
            return Reply.of(new Part(part.epoch(), part.authorityId(), part.period(), 0, sealed));
        };
        node(4).rule = (path, body, node) -> {
            if (path.matches(".*/(shares|commitments)") && !hasLied.get()) {
                soon().untilTrue(hasLied);
                Thread.sleep(500);
            }
            return node.call();
        };
        assertThat(renewNatively("public/committee.jws", folder, scheme, "--token-file", "drone-tokens")
                        .succeeded())
                .contains("going on without node 1, which has given a wrong share");
        assertThat(committee.verdict(keyIn(folder, scheme), 2)).isEqualTo(Status.VALID);

        beHonestAgain();
        node(2).rule = (path, body, node) -> new Reply(502, "");
        device(folder, Scheme.HESS, List.of()).close();
        Files.delete(committee.folder.resolve(folder + "/" + scheme + ".pem"));
        String script = "import idsig; idsig.Device('%s', committee='public/committee.jws', scheme='%s').renew()"
                .formatted(folder, scheme);
        try (RunningJar python = new RunningJar(
                new ProcessBuilder(Native.python().toString(), "-c", script).directory(committee.folder.toFile()),
                Map.of(),
                0)) {
            assertThat(python.awaitExit().succeeded()).isEmpty();
        }
        assertThat(committee.verdict(keyIn(folder, scheme), 1)).isEqualTo(Status.VALID);

        node(3).rule = node(2).rule;
        Exit tooFew = renewNatively("public/committee.jws", folder, scheme);
        assertThat(tooFew.code()).isEqualTo(2);
        assertThat(tooFew.output())
                .hasLineCount(1)
                .contains("fetched earlier", "node 2 at " + node(2).url(), "node 3 at " + node(3).url());
    }

    private static Exit renewNatively(String record, String folder, String scheme, String... more) throws Exception {
        return Native.run(
                committee.folder,
                Map.of("IDSIG_COMMITTEE", record),
                Stream.concat(Stream.of("renew", "--scheme", scheme, folder), Stream.of(more))
                        .toArray(String[]::new));
    }

    private static SigningKey keyIn(String folder, String scheme) throws IOException {
        return SigningKey.fromPem(Files.readString(committee.folder.resolve(folder + "/" + scheme + ".pem")));
    }

    @Test
    @Order(6)
    void aRevokedDeviceGetsNoKeyFromAnyNodesAndCannotStockOne() throws Exception {
        SigningKey stolen = SigningKey.fromPem(Files.readString(committee.folder.resolve("truck/chch.pem")));
        assertThat(committee
                        .idsig("revoke", "--pkg-url", node(1), "--api-key-file", "/node-1/admin.key", "truck")
                        .succeeded())
                .contains("1 of the 3 votes");
        assertThat(committee.revoke("truck", 1, 2).votes()).isEqualTo(new Votes(2, 3, false));
        assertThat(committee
                        .idsig("committee", "status", "/public/committee.jws")
                        .succeeded())
                .contains("4 of 4 nodes give shares", "generation 0  by nodes [1, 2] of 3");
        assertThat(committee.bundle(1).revocations().size()).isZero();
        // While the vote is open, those that voted give nothing, and the others only the old generation.
        assertThat(share(1, node(1).adminKey(), "truck").refusal(409)).contains("still open");
        assertThat(share(1, credential("truck", 1), "truck").status()).isEqualTo(401);
        assertThat(share(4, credential("truck", 4), "truck").as(Part.class).generation())
                .isZero();
        List<String> early = committee.tokens("truck", 1, 2);

        assertThat(committee.revoke("truck", 3).votes()).isEqualTo(new Votes(3, 3, true));

        committee.awaitGeneration("truck", 1, 1, 2, 3, 4);
        assertThat(committee.verdict(stolen, 4)).isEqualTo(Status.REVOKED);
        for (int node = 1; node <= 4; node++) {
            assertThat(share(node, credential("truck", node), "truck").status()).isIn(401, 503);
        }
        soon().untilAsserted(() -> assertThat(
                        share(4, credential("truck", 4), "truck").refusal(401))
                .contains("voided"));
        long withThreeVotes = committee.bundle(1).sequence();
        Revoked late = committee.revoke("truck", 4);
        // The late vote brings one more bundle, which the next test must start from.
        for (int index : List.of(1, 2, 3, 4)) {
            soon().until(() -> committee.bundle(index).sequence() > withThreeVotes);
        }
        assertThat(late.generation()).isZero();
        assertThat(late.warnings()).singleElement().asString().contains("had revoked generation 0 already");

        try (RenewingKey again = device(
                "truck",
                Scheme.VBNN,
                Stream.concat(early.stream(), committee.tokens("truck", 3, 4).stream())
                        .toList())) {
            assertThat(keyOf(again).generation()).isOne();
            assertThat(committee.verdict(keyOf(again), 1)).isEqualTo(Status.VALID);
        }
    }

    @Test
    @Order(7)
    void aNodeThatLiesAboutVotesBundlesAndSigningsChangesNoOutcome() throws Exception {
        NodeKeys liar = node(4).keys();
        CommitteeRecord record = committee.content();
        TrustBundle before = committee.bundle(1);
        String oldBundle = node(4).get("/v1/trust-bundle").body();
        Digest van = Revocation.nameHash("example.org", Identity.of("van"));
        String year9999 = Ballot.sign(
                node(4).ballotKeys(),
                record.root(),
                1,
                List.of(Vote.revoke(new Revocation(van, 0, Instant.parse("9999-01-01T00:00:00Z")))));
        String commitment = Base64.getEncoder()
                .encodeToString(new Frost(record.root(), new byte[0])
                        .commit(node(4).secrets().get("share/root"), new Nonces(), ""));
        AtomicBoolean claimsNewer = new AtomicBoolean();
        AtomicInteger secondRounds = new AtomicInteger();
        node(4).rule = (path, body, node) -> {
            if (path.endsWith("/sync")) {
                BundleInfo claimed = new BundleInfo(
                        before.sequence() + (claimsNewer.get() ? 1000 : 0), before.issuedAt(), before.expiresAt());
                return TestNode.synced(liar, body, record, claimed, List.of(year9999));
            }
            if (path.endsWith("/sign")) {
                Cosign request = TestNode.cosignIn(body);
                secondRounds.addAndGet(request.round().isEmpty() ? 0 : 1);
                return Reply.of(new Envelope(liar.sign(
                        "COSIGNED",
                        CommitteeJson.bytes(new Cosigned(
                                request.challenge(),
                                request.round().isEmpty() ? Base64.getDecoder().decode(commitment) : new byte[32])))));
            }
            return path.endsWith("/trust-bundle") ? new Reply(200, oldBundle) : node.call();
        };
        // The liar joins every signing first, and the process behind it starts none that succeeds.
        for (TestNode honest : committee.nodes(1, 2, 3)) {
            honest.rule = (path, body, node) -> {
                if (path.endsWith("/sign")) {
                    Thread.sleep(300);
                    if (Statement.read(
                                    "COSIGN",
                                    CommitteeJson.read(body, Envelope.class, "it")
                                            .statement())
                            .orElseThrow()
                            .signer()
                            .equals(liar.signingKey())) {
                        return new Reply(503, "");
                    }
                }
                return node.call();
            };
        }

        assertThat(committee.revoke("van", 1, 2).votes()).isEqualTo(new Votes(2, 3, false));
        soon().untilAsserted(
                        () -> assertThat(node(1).info().peers().get(2).fault()).contains("in the future"));

        long now = Instant.now().getEpochSecond();
        for (Revocations revocations : List.of(before.revocations(), Revocations.NONE)) {
            TrustBundle payload = new TrustBundle(
                    before.domain(),
                    before.sequence(),
                    Instant.ofEpochSecond(now),
                    Instant.ofEpochSecond(now + record.lifetimeSeconds()),
                    before.authorities(),
                    revocations);
            for (Seat seat : record.lineup().nodes().subList(0, 3)) {
                Cosign request = new Cosign(
                        "0",
                        seat.signingKey(),
                        now,
                        before.sequence(),
                        Digest.of(BundleJws.signingInputOf(payload)).toHex(),
                        Map.of());
                // The true payload gets commitments, which the liar abandons.
                Reply reply = node(seat.index())
                        .post("peers/sign", new Envelope(liar.sign("COSIGN", CommitteeJson.bytes(request))));
                assertThat(reply.status()).as(reply.body()).isEqualTo(revocations.size() > 0 ? 200 : 409);
            }
        }

        Instant lastVote = committee.revoke("van", 3).from();
        committee.awaitGeneration("van", 1, 1, 2, 3);
        assertThat(committee.bundle(1).revocations().stream())
                .contains(new Revocation(van, 0, lastVote))
                .containsAll(before.revocations().stream().toList());
        assertThat(secondRounds).hasPositiveValue();
        assertThat(node(1).log() + node(2).log() + node(3).log())
                .contains("node 4 (" + node(4).url() + ") has given a wrong share of a signature");

        claimsNewer.set(true);
        soon().untilAsserted(
                        () -> assertThat(node(2).info().peers().get(2).fault()).contains("serves an older bundle"));
        assertThat(committee.bundle(2).generationOf(Identity.of("van"))).isOne();

        node(4).rule = (path, body, node) -> path.endsWith("/sync")
                ? TestNode.synced(liar, body, record, BundleInfo.of(before), Collections.nCopies(1001, year9999))
                : node.call();
        soon().untilAsserted(
                        () -> assertThat(node(2).info().peers().get(2).fault()).contains("than a page holds"));
    }

    @Test
    @Order(8)
    void withOneNodeHangingAllGoesOnAndWithTwoTheLastBundleIsServed() throws Exception {
        CountDownLatch released = new CountDownLatch(1);
        node(4).rule = (path, body, node) -> {
            released.await();
            return node.call();
        };
        try (RenewingKey truck = device("truck", Scheme.WATERS, List.of())) {
            assertThat(committee.verdict(keyOf(truck), 1)).isEqualTo(Status.VALID);
            committee.revoke("bus", 1, 2, 3);
            committee.awaitGeneration("bus", 1, 1, 2, 3);

            node(4).rule = node(3).rule = (path, body, node) -> new Reply(502, "");
            released.countDown();
            assertThatThrownBy(truck::renew)
                    .hasMessageContainingAll("node 3 at " + node(3).url(), "node 4 at " + node(4).url())
                    .hasMessageNotContaining("node 1");
            assertThat(committee.verdict(keyOf(truck), 1)).isEqualTo(Status.VALID);
            Exit status = committee.idsig("committee", "status", "/public/committee.jws");
            assertThat(status.code()).isOne();
            assertThat(status.output()).contains("2 of 4 nodes give shares", "reports that node 3 does not answer");
            assertThat(node(1).get("/actuator/prometheus").body())
                    .contains(
                            "idsig_pkg_committee_nodes_answering 2.0", "idsig_pkg_committee_faults_total{node=\"4\"}");
        }
    }

    @Test
    @Order(9)
    void aNodeThatWasKilledAndRestoredCatchesUpBeforeItIssuesAndConcurrentRequestsShareNoNonce() throws Exception {
        device("ship", Scheme.CHCH, committee.tokens("ship", 1, 2, 3, 4)).close();
        node(4).command("backup", committee.folder.resolve("backup").toString());
        Map<Integer, byte[]> round = new HashMap<>();
        for (TestNode node : committee.nodes(2, 3, 4)) {
            round.put(
                    node.index,
                    node.asAdmin("/v1/committee/commitments", new FetchCommitment("alice", null))
                            .as(Part.class)
                            .value());
        }
        FetchShare second =
                new FetchShare("alice", "vbnn", null, Sealing.generate().publicKey(), round);
        ExecutorService threads = Executors.newFixedThreadPool(8);
        List<Integer> statuses = new ArrayList<>();
        for (Future<Reply> reply : threads.invokeAll(
                Collections.<Callable<Reply>>nCopies(8, () -> node(2).asAdmin("/v1/committee/shares", second)))) {
            statuses.add(reply.get().status());
        }
        threads.shutdown();
        assertThat(statuses).containsOnly(200, 409).containsOnlyOnce(200);

        node(4).kill();
        committee.revoke("ship", 1, 2, 3);
        committee.awaitGeneration("ship", 1, 1, 2, 3);
        assertThat(committee.verdict(committee.client(1, 2, 3, 4).fetchKey(Scheme.VBNN, ALICE), 1))
                .isEqualTo(Status.VALID);

        Path lost = node(4).folder;
        node(4).folder = Files.createDirectory(committee.folder.resolve("restored"));
        for (String file : List.of("seal.key", "admin.key")) {
            Files.copy(lost.resolve(file), node(4).folder.resolve(file));
        }
        assertThat(node(4).command("restore", committee.folder.resolve("backup").toString(), "--no-bundle"))
                .contains("until it has caught up");
        node(1).rule = (path, body, node) -> new Reply(502, "");
        node(4).restart();
        committee.awaitGeneration("ship", 1, 4);
        assertThat(share(4, node(4).adminKey(), "alice").refusal(503)).contains("not caught up");

        beHonestAgain();
        soon().untilAsserted(() -> assertThat(node(4).info().problem()).isNull());
        assertThat(share(4, credential("ship", 4), "ship").refusal(401)).contains("voided");

        assertThat(committee.verdict(committee.client(2, 3, 4).fetchKey(Scheme.HESS, ALICE), 4))
                .isEqualTo(Status.VALID);
    }

    @Test
    @Order(10)
    void aRotationAddsAnAuthorityThatTakesOverWithThreeVotes() throws Exception {
        CommitteeClient client = committee.client(1, 2, 3, 4);
        SigningKey old = client.fetchKey(Scheme.CHCH, ALICE);
        List<NodeKeys> stolenEarlier = List.of(node(1).ballotKeys(), node(2).ballotKeys());
        committee.revoke("tram", 1, 2);
        assertThat(committee.revoke("bus", 1).generation()).isOne();
        soon().untilAsserted(() -> assertThat(node(4).info().open()).anyMatch(open -> open.generation() == 1));
        assertThat(committee.revoke("bus", 4).generation())
                .as("one node's vote draws no other to the next generation")
                .isZero();
        committee.approve(committee.plan("--rotate", "/public/committee.jws", "--period", "7d"));
        assertThat(committee.runCeremony("2m").succeeded()).contains("epoch 2", "idsig authority activate");
        letKeysOfDifferentEpochsVote(stolenEarlier, old.authority());
        Authority next = committee.content().readAuthorities().get(1);
        assertThat(client.fetchKey(Scheme.CHCH, ALICE, old.period() + 1).authority())
                .isEqualTo(old.authority());

        String activate = "/v1/authorities/" + next.id() + "/activate";
        assertThat(node(1).asAdmin(activate, Map.of()).refusal(409)).contains("wait, or add ?force=true");
        assertThat(node(1).asAdmin(activate + "?force=true", Map.of()).body())
                .contains("\"state\":\"pending\"", "\"count\":1");
        node(2).asAdmin(activate + "?force=true", Map.of());
        assertThat(node(3).asAdmin(activate + "?force=true", Map.of()).body())
                .contains("\"state\":\"active\"", "\"inForce\":true");

        soon().untilAsserted(() -> assertThat(
                        committee.bundle(4).authorities().get(0).lastPeriod())
                .isEqualTo(old.period() + 1));
        SigningKey fresh = client.fetchKey(Scheme.WATERS, ALICE);
        assertThat(fresh.authority()).isEqualTo(next).returns(Duration.ofDays(7), Authority::period);
        assertThat(committee.verdict(fresh, 4)).isEqualTo(Status.VALID);
        for (TestNode node : committee.nodes(2, 3, 4)) {
            node.asAdmin("/v1/authorities/" + old.authority().id() + "/distrust", Map.of());
        }
        soon().untilAsserted(() -> assertThat(
                        committee.bundle(1).authorities().get(0).distrustedFrom())
                .isNotNull());
        assertThat(committee.verdict(old, 1)).isEqualTo(Status.UNTRUSTED);
        assertThat(committee.revoke("tram", 3).votes())
                .as("the votes from before the ceremony still count")
                .isEqualTo(new Votes(3, 3, true));
    }

    /** Node 4 passes on votes of epoch 1, with two keys that were stolen then and all that node 3 holds now. */
    private static void letKeysOfDifferentEpochsVote(List<NodeKeys> stolenEarlier, Authority victim) throws Exception {
        CommitteeRecord record = committee.content();
        List<Vote> votes = List.of(Vote.distrust(victim, Instant.EPOCH));
        NodeKeys liar = node(4).keys();
        assertThat(node(3).secrets().keySet())
                .filteredOn(name -> name.endsWith("ballot-key"))
                .hasSize(1);
        List<NodeKeys> stolenNow = List.of(node(3).keys(), node(3).ballotKeys());
        for (int i = 0; i < stolenNow.size(); i++) {
            TestNode target = node(i + 1);
            List<String> ballots = Stream.concat(stolenEarlier.stream(), Stream.of(stolenNow.get(i)))
                    .map(keys -> Ballot.sign(keys, record.root(), 1, votes))
                    .toList();
            AtomicInteger passedOn = new AtomicInteger();
            node(4).rule = (path, body, node) -> path.endsWith("/sync") && passedOn.incrementAndGet() > 0
                    ? TestNode.synced(liar, body, record, BundleInfo.of(committee.bundle(4)), ballots)
                    : node.call();
            soon().until(() -> passedOn.get() > 9);
            assertThat(target.info().peers().get(2).fault()).contains("no node of its epoch has signed");
            assertThat(target.get("/v1/authorities").body()).doesNotContain("distrustedFrom");
        }
        node(4).rule = TestNode.HONEST;
    }

    @Test
    @Order(11)
    void aResharingKeepsTheRootAndTheFactsAndDevicesFollowIt() throws Exception {
        String oldRecord = committee.record();
        Map<String, byte[]> oldShares = node(2).secrets();
        committee.add().awaitHealth();
        committee.awaitGeneration("tram", 1, 1);
        TrustBundle before = committee.bundle(1);
        Plan plan = committee.plan("--reshare", "/public/committee.jws", "--threshold", 2, node(2), node(3), node(5));
        assertThat(plan.dealers()).containsExactly(1, 2, 3);
        String leavingKey = node(1).keys().signingKey();
        letTheRelayTryToSplitTheCommittee(plan);
        committee.approve(plan);
        assertThat(committee.runCeremony("2m").succeeded()).contains("epoch 3, with 2 of 3 nodes");

        committee.bundle(5).requireSuccessorOf(before);
        assertThat(committee.content().nodesSince(1)).isEqualTo(5);
        assertThat(committee.content().nodesSince(3)).isEqualTo(3);
        assertThat(node(1).keys().signingKey()).isNotEqualTo(leavingKey);
        assertThat(node(2).secrets().get("share/root")).hasSize(32).isNotEqualTo(oldShares.get("share/root"));
        for (TestNode left : committee.nodes(1, 4)) {
            soon().untilAsserted(() -> assertThat(left.secrets().keySet())
                    .noneMatch(name -> name.contains("share") || name.contains("ballot")));
            assertThat(share(left.index, left.adminKey(), "alice").refusal(409)).contains("no longer in the committee");
            left.kill();
        }
        for (Scheme scheme : Scheme.values()) {
            assertThat(committee.verdict(committee.client(3, 5).fetchKey(scheme, ALICE), 5))
                    .isEqualTo(Status.VALID);
        }

        node(3).kill();
        try (RenewingKey truck = RenewingKey.ofCommitteeDevice(
                        CommitteeClient.of(oldRecord), committee.folder.resolve("truck"), committee.tokens("truck", 5))
                .start()) {
            assertThat(truck.problem()).isEmpty();
            assertThat(committee.verdict(keyOf(truck), 5)).isEqualTo(Status.VALID);
        }
        assertThat(SignedRecord.parse(Files.readString(committee.folder.resolve("truck/committee.jws")))
                        .content()
                        .epoch())
                .isEqualTo(3);
        committee.revoke("truck", 2, 5);
        committee.awaitGeneration("truck", 2, 2, 5);
        for (TestNode node : committee.nodes) {
            assertThat(node.log()).doesNotContain("idsig_", "\tat ");
        }
    }

    /** It withholds the commit of a resharing until the operators have turned to a plan with node 4 as a dealer. */
    private static void letTheRelayTryToSplitTheCommittee(Plan plan) throws Exception {
        committee.approve(plan);
        List<String> dealings = dealings(plan);
        List<Confirmed> confirmed = new ArrayList<>();
        for (Seat seat : plan.participants()) {
            confirmed.add(confirm(seat.index(), plan, dealings).as(Confirmed.class));
        }
        Commit withheld = commitOf(plan, confirmed);
        List<String> byOwnKeys = new ArrayList<>();
        for (TestNode robbed : committee.nodes(1, 2, 3)) {
            byOwnKeys.add(robbed.keys().sign("PLEDGE", HexFormat.of().parseHex(plan.id())));
        }
        for (Commit undecided :
                List.of(withheld, new Commit(plan, withheld.record(), withheld.confirmations(), byOwnKeys))) {
            assertThat(node(4).post("ceremony/commit", undecided).refusal(409)).contains("hears from a dealer");
        }

        String byOwnKey = node(2).keys()
                .sign(
                        "CONFIRMATION",
                        Statement.read("CONFIRMATION", withheld.confirmations().get(1))
                                .orElseThrow()
                                .body());
        List<String> onePledge =
                List.of(node(1).ballotKeys().sign("PLEDGE", HexFormat.of().parseHex(plan.id())));
        assertThat(node(4).post(
                                "ceremony/commit",
                                new Commit(
                                        plan,
                                        withheld.record(),
                                        with(withheld.confirmations(), 2, byOwnKey),
                                        onePledge))
                        .refusal(409))
                .contains("no confirmation that node 2 has signed");

        Plan later = new Plan(
                plan.version(),
                plan.domain(),
                plan.lineup(),
                plan.lifetimeSeconds(),
                null,
                List.of(2, 3, 4),
                plan.base(),
                plan.madeAt().plusMillis(1),
                "later");
        committee.approve(later);
        List<String> laterDealings = dealings(later);
        String first = laterDealings.get(0);
        for (String wrong : List.of(
                dealings.get(1),
                first.substring(0, 300) + (first.charAt(300) == 'A' ? 'B' : 'A') + first.substring(301))) {
            assertThat(confirm(2, later, with(laterDealings, 1, wrong)).refusal(409))
                    .contains("no dealing that node 2 has signed");
        }
        confirm(2, later, laterDealings).as(Confirmed.class);
        assertThat(node(2).asAdmin("/v1/committee/plans", plan).refusal(409)).contains("may still be committed");

        node(1).post("ceremony/commit", withheld).as(Committed.class);
        soon().until(() -> plan.id().equals(node(4).info().committed()));
        assertThat(node(4).post("ceremony/deal", deal(later)).refusal(409)).contains("has pledged or committed plan");
        assertThat(confirm(4, later, laterDealings).refusal(409)).contains("has pledged or committed plan");

        // Two pledges of three decide nothing, so their nodes go on signing bundles.
        committee.revoke("yacht", 1, 2, 4);
        committee.awaitGeneration("yacht", 1, 1, 2, 3, 4);
        assertThat(BundleInfo.of(committee.bundle(1)).epoch()).isEqualTo(2);
    }

    /** Nodes 2 and 5 are left, of 2 of 3. While their proxies drop every second round, the test signs as node 5. */
    @Test
    @Order(13)
    void aSignerThatFallsSilentIsNamedAndASigningOutlastsNewVotesButServesOnce() throws Exception {
        for (TestNode signer : committee.nodes(2, 5)) {
            signer.rule = (path, body, node) ->
                    path.endsWith("/sign") && !TestNode.cosignIn(body).round().isEmpty()
                            ? new Reply(502, "")
                            : node.call();
        }
        committee.revoke("ferry", 2, 5);
        soon().untilAsserted(() -> assertThat(
                        Stream.concat(node(2).info().peers().stream(), node(5).info().peers().stream()))
                .anyMatch(peer -> "has left a signing after joining it".equals(peer.fault())));

        // Node 2 must take the payload of a request that it has answered, though it has counted another vote since.
        AtomicReference<Cosign> seen = new AtomicReference<>();
        node(5).rule = (path, body, node) -> path.endsWith("/sign") ? new Reply(502, "") : node.call();
        node(2).rule = (path, body, node) -> {
            if (!path.endsWith("/sign")) {
                return node.call();
            }
            seen.set(TestNode.cosignIn(body));
            return new Reply(502, "");
        };
        soon().until(() -> seen.get() != null);
        Cosign begun = seen.get();
        NodeKeys caller = node(5).keys();
        Function<Map<Integer, byte[]>, Envelope> request = round -> new Envelope(caller.sign(
                "COSIGN",
                CommitteeJson.bytes(
                        new Cosign("0", begun.to(), begun.issuedAt(), begun.sequence(), begun.hash(), round))));
        assertThat(node(2).asAdmin("/v1/revocations", Map.of("identity", "ferry", "generation", 1))
                        .status())
                .isEqualTo(200);
        byte[] commitment = CommitteeJson.read(
                        Statement.read(
                                        "COSIGNED",
                                        node(2).post("peers/sign", request.apply(Map.of()))
                                                .as(Envelope.class)
                                                .statement())
                                .orElseThrow()
                                .body(),
                        Cosigned.class,
                        "it")
                .value();

        assertThat(committee.revoke("barge", 5, 2).votes().inForce()).isTrue();
        Envelope second = request.apply(Map.of(
                2,
                commitment,
                5,
                new Frost(committee.content().root(), new byte[0])
                        .commit(node(5).secrets().get("share/root"), new Nonces(), "")));
        node(2).post("peers/sign", second).as(Envelope.class);
        assertThat(node(2).post("peers/sign", second).refusal(409)).contains("no nonces");
        assertThat(node(2).post("peers/sign", request.apply(Map.of())).refusal(409))
                .contains("counted other votes");

        beHonestAgain();
        committee.awaitGeneration("barge", 1, 2, 5);
    }

    @Test
    @Order(12)
    void theRustProgramFollowsTheResharingFromItsOldRecord() throws Exception {
        Files.write(committee.folder.resolve("drone-tokens"), committee.tokens("drone-vbnn", 5));

        renewNatively("drone-vbnn/committee.jws", "drone-vbnn", "vbnn", "--token-file", "drone-tokens")
                .succeeded();

        assertThat(committee.verdict(keyIn("drone-vbnn", "vbnn"), 5)).isEqualTo(Status.VALID);
        assertThat(SignedRecord.parse(Files.readString(committee.folder.resolve("drone-vbnn/committee.jws")))
                        .content()
                        .epoch())
                .isEqualTo(3);
    }
}
