package dev.idsig.pkg.committee;

import dev.idsig.pkg.seal.Seal;
import dev.idsig.protocol.committee.Plan;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.threshold.NodeKeys;
import dev.idsig.threshold.Sealing;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The keys that each new node makes for one plan: one to which its values are sealed, and one for its ballots in the new
 * epoch. Each dealer repeats the ballot keys after its dealing, and so they reach the record.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record PlanKeys(byte[] sealing, String ballot) {
    private static final String KIND = "SEALING-KEY";
    private static final int KEY = 32;

    /** Stores this node's, with the statement {@code sid ‖ sealing ‖ ballot}. */
    static void make(Self self, Plan plan) {
        byte[] sealing = Seal.random(Sealing.KEY_BYTES);
        byte[] ballot = Seal.random(NodeKeys.SEED_BYTES);
        byte[] body = ByteBuffer.allocate(3 * KEY)
                .put(Relayed.sid(plan))
                .put(Sealing.importSecret(sealing).publicKey())
                .put(Base64.getDecoder().decode(new NodeKeys(ballot).signingKey()))
                .array();
        self.store.putAndWipe(Slots.sealingSecret(plan.id()), sealing);
        self.store.putAndWipe(Slots.pendingBallotKey(plan.id()), ballot);
        self.store.put(Slots.sealingKey(plan.id()), self.keys.sign(KIND, body));
    }

    /** Those of all new nodes, by index. */
    static SortedMap<Integer, PlanKeys> read(Plan plan, List<String> texts) {
        SortedMap<Integer, PlanKeys> all = new TreeMap<>();
        Relayed.signedBy(plan.lineup().nodes(), plan, KIND, "sealing key", texts)
                .forEach((node, body) -> {
                    try {
                        if (body.length != 3 * KEY) {
                            throw new IllegalArgumentException("the statement has " + body.length + " bytes");
                        }
                        PlanKeys keys = new PlanKeys(Arrays.copyOfRange(body, KEY, 2 * KEY), keyAt(body, 2 * KEY));
                        Sealing.requireUsable(keys.sealing);
                        all.put(node, keys);
                    } catch (IllegalArgumentException e) {
                        throw Ceremonies.refusal("node " + node + " has signed a wrong sealing key: " + e.getMessage());
                    }
                });
        return all;
    }

    /** The body of a dealing's statement. */
    static byte[] withBallotKeys(byte[] dealing, SortedMap<Integer, PlanKeys> all) {
        ByteBuffer body = ByteBuffer.allocate(dealing.length + KEY * all.size()).put(dealing);
        all.values().forEach(keys -> body.put(Base64.getDecoder().decode(keys.ballot)));
        return body.array();
    }

    static byte[] withoutBallotKeys(Plan plan, byte[] body) {
        return Arrays.copyOf(
                body, Math.max(0, body.length - KEY * plan.lineup().nodes().size()));
    }

    /** What all dealers list, by index. One of them is honest, and has seen that each node has signed its own. */
    static Map<Integer, String> ballotKeys(Plan plan, Map<Integer, byte[]> bodies, NodeState state, int own) {
        List<Integer> nodes =
                plan.lineup().nodes().stream().map(Seat::index).sorted().toList();
        Map<Map<Integer, String>, List<Integer>> camps = Relayed.camps(
                bodies,
                body -> IntStream.range(0, nodes.size())
                        .boxed()
                        .collect(Collectors.toMap(
                                nodes::get, i -> keyAt(body, body.length - KEY * (nodes.size() - i)))));
        if (camps.size() > 1) {
            throw Ceremonies.refusal("the groups of dealers " + camps.values()
                    + " list different ballot keys, so one of them lies, or a node has signed two");
        }
        Map<Integer, String> listed = camps.keySet().iterator().next();
        String held = state.values
                .use(Slots.pendingBallotKey(plan.id()), NodeKeys::new)
                .orElseThrow()
                .signingKey();
        if (!listed.getOrDefault(own, held).equals(held)
                || Set.copyOf(listed.values()).size() < nodes.size()) {
            throw Ceremonies.refusal(
                    "the dealers list a ballot key for this node that is not its own, or one key for two nodes");
        }
        return listed;
    }

    private static String keyAt(byte[] body, int start) {
        return Base64.getEncoder().encodeToString(Arrays.copyOfRange(body, start, start + KEY));
    }
}
