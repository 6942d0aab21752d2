package dev.idsig.pkg.committee;

import static dev.idsig.pkg.committee.Ceremonies.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idsig.Digest;
import dev.idsig.protocol.BadFieldException;
import dev.idsig.protocol.committee.CommitteeJson;
import dev.idsig.protocol.committee.CommitteeMessages.Commit;
import dev.idsig.protocol.committee.CommitteeMessages.Confirmation;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.protocol.committee.Plan;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.protocol.committee.SignedRecord;
import dev.idsig.threshold.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads what a relay has passed on. A node is blamed only for what it has signed for the plan, and the relay for the rest. */
final class Relayed {
    private Relayed() {}

    static byte[] sid(Plan plan) {
        return HexFormat.of().parseHex(plan.id());
    }

    /** The bodies of one statement from each of the nodes, by index. Each starts with the plan's {@code sid}. */
    static Map<Integer, byte[]> signedBy(List<Seat> nodes, Plan plan, String kind, String what, List<String> texts) {
        if (texts.size() != nodes.size()) {
            throw refusal("the relay has passed on " + texts.size() + " " + what + "s, but it takes " + nodes.size());
        }
        byte[] sid = sid(plan);
        List<Statement> statements = texts.stream()
                .flatMap(text -> Statement.read(kind, text).stream())
                .toList();
        Map<Integer, byte[]> bodies = new TreeMap<>();
        for (Seat node : nodes) {
            bodies.put(
                    node.index(),
                    statements.stream()
                            .filter(each -> each.signer().equals(node.signingKey())
                                    && each.body().length >= sid.length
                                    && Arrays.equals(Arrays.copyOf(each.body(), sid.length), sid))
                            .map(Statement::body)
                            .findAny()
                            .orElseThrow(() -> refusal("the relay has passed on no " + what + " that node "
                                    + node.index() + " has signed for this plan")));
        }
        return bodies;
    }

    /** Refuses unless every participant has confirmed the same dealings and this record. */
    static void requireAgreement(Plan plan, Commit commit) {
        List<Seat> participants = plan.participants();
        if (commit.confirmations().size() != participants.size()) {
            throw refusal("the relay has passed on " + commit.confirmations().size() + " confirmations, but "
                    + participants.size() + " nodes take part");
        }
        Map<String, byte[]> bodies = new HashMap<>();
        commit.confirmations()
                .forEach(text -> Statement.read(Ceremonies.CONFIRMATION, text)
                        .ifPresent(each -> bodies.put(each.signer(), each.body())));
        SortedMap<Integer, Confirmation> all = new TreeMap<>();
        Optional<CommitteeRecord> base = plan.baseRecord().map(SignedRecord::content);
        for (Seat node : participants) {
            String key = base.filter(old -> plan.dealers().contains(node.index()))
                    .map(old -> old.ballotKey(old.epoch(), node))
                    .orElse(node.signingKey());
            all.put(
                    node.index(),
                    Optional.ofNullable(bodies.get(key))
                            .map(body -> confirmation(node, body))
                            .filter(each -> each.plan().equals(plan.id())
                                    && each.dealings().keySet().equals(Set.copyOf(plan.dealers())))
                            .orElseThrow(() -> refusal("the relay has passed on no confirmation that node "
                                    + node.index() + " has signed for this plan")));
        }
        for (int dealer : plan.dealers()) {
            Collection<List<Integer>> camps =
                    camps(all, each -> each.dealings().getOrDefault(dealer, "")).values();
            if (camps.size() > 1) {
                throw refusal("node " + dealer + " has dealt differently to the groups of nodes " + camps
                        + ", unless one of those has confirmed falsely");
            }
        }
        String hash = Digest.of(commit.record().getBytes(UTF_8)).toHex();
        List<Integer> others = all.entrySet().stream()
                .filter(each -> !each.getValue().record().equals(hash))
                .map(Map.Entry::getKey)
                .toList();
        if (!others.isEmpty()) {
            throw refusal("the nodes " + others + " have confirmed another record");
        }
        BadFieldException.blaming("record", () -> CommitteeRecord.read(commit.record()));
    }

    /** Nodes store it and pass it on, so it must have no padding. */
    private static Confirmation confirmation(Seat node, byte[] body) {
        try {
            Confirmation read = CommitteeJson.read(body, Confirmation.class, "a confirmation");
            if (Arrays.equals(body, CommitteeJson.bytes(read))) {
                return read;
            }
            throw refusal("node " + node.index() + " has signed a confirmation with more in it than its fields");
        } catch (IllegalArgumentException e) {
            throw refusal("node " + node.index() + " has signed a confirmation that can't be read");
        }
    }

    /** The nodes, grouped by what each says. */
    static <T, V> Map<V, List<Integer>> camps(Map<Integer, T> byNode, Function<T, V> view) {
        Map<V, List<Integer>> camps = new LinkedHashMap<>();
        byNode.forEach((node, said) -> camps.computeIfAbsent(view.apply(said), unused -> new ArrayList<>())
                .add(node));
        return camps;
    }
}
