package dev.idsig.pkg.committee;

import dev.idsig.protocol.committee.CommitteeMessages.BundleInfo;
import dev.idsig.protocol.committee.Lineup;
import dev.idsig.protocol.committee.Seat;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets signers agree while votes keep coming. A dishonest node could give each of them a new vote that changes a fact, just
 * before each signing. So a node whose facts have waited too long for a bundle, and are still changing, takes ballots from
 * only t nodes. The clock says which, so all pick the same, and every group of t has its turn. In the turn of a group of
 * honest nodes, those come to hold the same ballots, and sign. A ballot is only ever delayed by this.
 */
final class Truce {
    /** Honest nodes' clocks must differ by well under this. */
    static final long TURN_SECONDS = 30;

    private static final Logger LOG = LoggerFactory.getLogger(Truce.class);

    /** The sequence that a bundle must reach. One that is only newer than the last may have been held back for this. */
    private long owed;

    private Instant owedSince = Instant.EPOCH;
    private boolean isLogged;

    /** A node that is catching up or in a handover needs everyone's ballots. */
    boolean shuns(Seat source, NodeState state, Instant now) {
        return state.facts.isPresent()
                && state.commit.isEmpty()
                && !state.isBehind()
                && state.isHandedOver()
                && isOverdue(state.floorInfo().map(BundleInfo::sequence).orElse(0L), state.lowestSequence, now)
                && !heeded(state.requireRecord().lineup(), now).contains(source);
    }

    /** {@code needed} is the lowest sequence of a bundle with all of the node's facts. */
    synchronized boolean isOverdue(long signed, long needed, Instant now) {
        if (signed >= owed) {
            owed = needed;
            owedSince = now;
            isLogged = false;
        }
        boolean isOverdue = needed > owed && now.isAfter(owedSince.plusSeconds(TURN_SECONDS));
        if (isOverdue && !isLogged) {
            isLogged = true;
            LOG.warn(
                    "The facts keep changing and no bundle has them, so this node takes votes from one group of nodes at a time");
        }
        return isOverdue;
    }

    static List<Seat> heeded(Lineup lineup, Instant now) {
        List<Seat> nodes = lineup.nodes();
        int[] groups = IntStream.range(0, 1 << nodes.size())
                .filter(group -> Integer.bitCount(group) == lineup.threshold())
                .toArray();
        int group = groups[Math.floorMod(now.getEpochSecond() / TURN_SECONDS, groups.length)];
        return IntStream.range(0, nodes.size())
                .filter(i -> (group >> i & 1) == 1)
                .mapToObj(nodes::get)
                .toList();
    }
}
