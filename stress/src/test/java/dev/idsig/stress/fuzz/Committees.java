package dev.idsig.stress.fuzz;

import static dev.idsig.stress.fuzz.Checks.require;
import static dev.idsig.stress.fuzz.Checks.same;

import dev.idsig.Digest;
import dev.idsig.Identity;
import dev.idsig.Revocation;
import dev.idsig.Scheme;
import dev.idsig.protocol.committee.CommitteeJson;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.protocol.committee.Lineup;
import dev.idsig.protocol.committee.Plan;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.protocol.committee.SignedRecord;
import dev.idsig.threshold.Ceremony;
import dev.idsig.threshold.Misconduct;
import dev.idsig.threshold.NodeKeys;
import dev.idsig.threshold.Nonces;
import dev.idsig.threshold.Sealing;
import dev.idsig.threshold.Secrets;
import dev.idsig.threshold.SharedAuthority;
import dev.idsig.threshold.Statement;
import dev.idsig.threshold.votes.Ballot;
import dev.idsig.threshold.votes.Facts;
import dev.idsig.threshold.votes.Roster;
import dev.idsig.threshold.votes.Vote;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** What a committee's nodes, relay and clients read from each other. */
final class Committees {
    private static final NodeKeys KEYS = new NodeKeys(new byte[NodeKeys.SEED_BYTES]);
    private static final byte[] ROOT = Base64.getDecoder().decode(KEYS.signingKey());
    private static final Lineup LINEUP = new Lineup(
            1,
            2,
            List.of(
                    new Seat(1, "https://a.example", KEYS.signingKey()),
                    new Seat(2, "http://b.example:8081/pkg", "A".repeat(43) + "=")));
    private static final byte[] RECORD = CommitteeJson.bytes(new CommitteeRecord(
            1,
            "example.org",
            ROOT,
            "00",
            60,
            List.of(LINEUP),
            List.of(Vectors.AUTHORITIES.get(1).toBytes()),
            Map.of("root", Map.of(1, ROOT)),
            Map.of(1L, Map.of(1, KEYS.signingKey()))));
    private static final List<Vote> VOTES = List.of(
            Vote.revoke(new Revocation(Digest.of(ROOT), 3, Instant.ofEpochSecond(7))),
            Vote.replace(Vectors.AUTHORITIES.get(0), Vectors.AUTHORITIES.get(1), 1),
            Vote.distrust(Vectors.AUTHORITIES.get(0), Instant.EPOCH));

    private Committees() {}

    static List<Parser> parsers() {
        return List.of(
                new Parser("committee-record", () -> Stream.of(RECORD), Committees::record),
                new Parser(
                        "committee-plan",
                        () -> Stream.of(
                                CommitteeJson.bytes(firstPlan()),
                                Inputs.join(CommitteeJson.bytes(firstPlan()), RECORD)),
                        Committees::plan),
                new Parser(
                        "committee-ballot",
                        () -> Stream.of(body(Ballot.sign(KEYS, ROOT, 1, VOTES))),
                        Committees::ballot),
                new Parser(
                        "committee-statement",
                        () -> Inputs.texts(KEYS.sign("PLEDGE", ROOT)),
                        input -> Checks.outcome(
                                Statement.read("PLEDGE", Inputs.text(input)).isPresent(), "not signed"),
                        Parser.Rule.ONLY_SEEDS_PASS),
                new Parser(
                        "committee-dealing",
                        () -> Stream.of(new byte[Held.DEALINGS.get(2).length + 1]),
                        Committees::dealing),
                new Parser(
                        "committee-share",
                        () -> Stream.of(Scheme.values()).map(scheme -> Inputs.join(scheme.wireName(), new byte[97])),
                        Committees::share));
    }

    /** A ceremony of 2 of 2 that makes no root, and so needs no Rust. */
    private static final class Held {
        static final Ceremony CEREMONY =
                Ceremony.making(ROOT, 2, Set.of(1, 2), new Ceremony.NewAuthority(1, "example.org", 0, 0));
        static final Sealing SEALING = Sealing.generate();
        static final Map<Integer, byte[]> DEALINGS = Map.of(1, deal(1), 2, deal(2));
        static final List<Ceremony.Outcome> OUTCOMES =
                List.of(CEREMONY.gather(DEALINGS, 1, SEALING), CEREMONY.gather(DEALINGS, 2, SEALING));
        static final SharedAuthority AUTHORITY =
                new SharedAuthority(OUTCOMES.get(0).authority());

        static byte[] deal(int dealer) {
            return CEREMONY.deal(dealer, Map.of(), node -> SEALING.publicKey(), new SecureRandom());
        }
    }

    private static String signed(byte[] payload) {
        byte[] input = SignedRecord.signingInput(Inputs.text(payload));
        byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
        Ed25519.sign(new byte[NodeKeys.SEED_BYTES], 0, input, 0, input.length, signature, 0);
        return Inputs.text(input) + "."
                + Base64.getUrlEncoder().withoutPadding().encodeToString(signature);
    }

    private static String record(byte[] input) throws IOException {
        return Checks.parse(() -> SignedRecord.parse(signed(input)).content(), record -> {
            same(ROOT, record.root(), "a record names the root that has signed it");
            record.lineups().forEach(Committees::requireMajority);
            String written = CommitteeJson.write(record);
            same(
                    written,
                    CommitteeJson.write(CommitteeRecord.read(written)),
                    "a record that is written again reads the same");
        });
    }

    private static void requireMajority(Lineup lineup) {
        long nodes = lineup.nodes().stream().map(Seat::signingKey).distinct().count();
        require(2L * lineup.threshold() > nodes && lineup.threshold() <= nodes, "any two groups of t share a node");
    }

    private static Plan firstPlan() {
        return new Plan(1, "example.org", LINEUP, 60, new Plan.Terms(1, 1), List.of(1, 2), null, Instant.EPOCH, "0");
    }

    /** A plan, and the payload of the record that it starts from, if it has one. */
    private static String plan(byte[] input) throws IOException {
        List<byte[]> fields = Inputs.split(input, 2);
        String json = fields.get(1).length == 0
                ? Inputs.text(fields.get(0))
                : Inputs.text(fields.get(0))
                        .replace("\"epoch\":1", "\"epoch\":2")
                        .replace("\"madeAt\"", "\"base\":\"" + signed(fields.get(1)) + "\",\"madeAt\"");
        return Checks.parse(() -> Plan.read(json), plan -> {
            requireMajority(plan.lineup());
            require(
                    plan.participants().stream().map(Seat::index).toList().containsAll(plan.dealers()),
                    "every dealer takes part");
            same(plan.id(), Plan.read(CommitteeJson.pretty(plan)).id(), "a plan's id doesn't depend on its layout");
        });
    }

    private static byte[] body(String ballot) {
        return Statement.read("BALLOT", ballot).orElseThrow().body();
    }

    private static String ballot(byte[] input) {
        Optional<Ballot> read = Ballot.read(KEYS.sign("BALLOT", input), ROOT);
        read.ifPresent(ballot -> {
            same(input, body(Ballot.sign(KEYS, ROOT, ballot.epoch(), ballot.votes())), "a ballot has one spelling");
            Facts facts = new Facts(
                    Vectors.AUTHORITIES.subList(0, 2),
                    List.of(new Roster(1, 2, Set.of(KEYS.signingKey(), "another"))),
                    List.of(ballot),
                    null,
                    Vectors.CLOCK.instant());
            same(1L << 32, facts.sequence(), "one node's votes make no fact");
        });
        return Checks.outcome(read.isPresent(), "no ballot");
    }

    private static String dealing(byte[] input) throws IOException {
        Map<Integer, byte[]> dealings = Map.of(1, Held.DEALINGS.get(1), 2, Inputs.patch(Held.DEALINGS.get(2), input));
        return Checks.parse(Misconduct.class, () -> Held.CEREMONY.gather(dealings, 1, Held.SEALING), outcome -> {
            Ceremony.Outcome genuine = Held.OUTCOMES.get(0);
            same(genuine.authority(), outcome.authority(), "a changed dealing gives no other authority");
            require(
                    genuine.shares().keySet().stream()
                            .allMatch(name -> Arrays.equals(
                                    genuine.shares().get(name), outcome.shares().get(name))),
                    "a changed dealing gives no other share");
        });
    }

    /** A scheme, and a change to the second node's share. */
    private static String share(byte[] input) {
        List<byte[]> fields = Inputs.split(input, 2);
        Optional<Scheme> named = Stream.of(Scheme.values())
                .filter(each -> each.wireName().equals(Inputs.text(fields.get(0))))
                .findAny();
        if (named.isEmpty()) {
            return "no scheme";
        }
        String secret = Secrets.of(1, named.get());
        SharedAuthority.SharedKey key = Held.AUTHORITY.key(named.get(), Identity.of("alice"), 0, 0);
        Nonces nonces = new Nonces();
        SortedMap<Integer, byte[]> round = new TreeMap<>();
        Map<Integer, byte[]> shares = new HashMap<>();
        for (int node = 1; node <= 2 && named.get() == Scheme.VBNN; node++) {
            round.put(node, key.commit(Held.OUTCOMES.get(node - 1).shares().get(secret), nonces, ""));
        }
        for (int node = 1; node <= 2; node++) {
            shares.put(
                    node,
                    key.share(node, Held.OUTCOMES.get(node - 1).shares().get(secret), nonces, "", round)
                            .orElseThrow());
        }
        byte[] genuine = shares.put(2, Inputs.patch(shares.get(2), fields.get(1)));
        boolean isGenuine = Arrays.equals(genuine, shares.get(2));
        same(
                isGenuine,
                key.isRight(2, Held.OUTCOMES.get(0).publicSides().get(secret).get(2), shares.get(2), round),
                "only the genuine share is right");
        same(isGenuine, key.combine(shares, round).isPresent(), "only genuine shares make a key");
        return Checks.outcome(isGenuine, "a wrong share");
    }
}
