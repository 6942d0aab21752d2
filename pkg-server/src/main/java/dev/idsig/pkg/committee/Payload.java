package dev.idsig.pkg.committee;

import dev.idsig.Digest;
import dev.idsig.protocol.ProblemCode;
import dev.idsig.protocol.bundle.BundleJws;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.protocol.committee.SignedRecord;
import dev.idsig.server.Problem;
import dev.idsig.threshold.Frost;
import dev.idsig.threshold.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/**
 * What a node would have the root sign, built from its own state alone: the record that it has committed, or else a bundle.
 *
 * @param share the name of its share of the root
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Payload(CommitteeRecord committee, Seat seat, String share, byte[] input) {
    /** {@code issuedAt} is in seconds, and null for the record. It refuses if the node may not sign that now, by a clock that was read before the state. */
    static Payload of(NodeState state, String self, @Nullable Long issuedAt, long sequence, Instant now) {
        requireSigning(state, issuedAt);
        if (issuedAt != null
                && (sequence < state.lowestSequence
                        || sequence > state.requireFacts().sequence())) {
            throw new Problem(
                    HttpStatus.CONFLICT,
                    "this node has counted other votes, and signs only a sequence from " + state.lowestSequence + " to "
                            + state.requireFacts().sequence());
        }
        if (issuedAt != null
                && !state.requireFacts().isInOrder(sequence, Instant.ofEpochSecond(issuedAt), state.listsSince, now)) {
            throw new Problem(
                    HttpStatus.CONFLICT,
                    "this node signs that sequence only for a time at which it has had these facts");
        }
        CommitteeRecord known = state.newest.orElseThrow();
        String share = Stream.of(Slots.pendingShare(known.plan(), Secrets.ROOT), Slots.share(Secrets.ROOT))
                .filter(name -> state.values.names().contains(name))
                .filter(name -> issuedAt != null
                        || !name.equals(Slots.share(Secrets.ROOT))
                        || state.commit.orElseThrow().plan().authority() != null)
                .findFirst()
                .orElse(null);
        Seat seat = known.lineup().withKey(self).orElse(null);
        if (seat == null || share == null) {
            throw new Problem(ProblemCode.NO_AUTHORITY, "this node has no share of the root");
        }
        return new Payload(
                known,
                seat,
                share,
                issuedAt == null
                        ? SignedRecord.signingInput(state.commit.orElseThrow().record())
                        : BundleJws.signingInputOf(state.requireFacts()
                                .bundle(
                                        sequence,
                                        Instant.ofEpochSecond(issuedAt),
                                        Duration.ofSeconds(known.lifetimeSeconds()))));
    }

    /** Whether a node that built this in round one may still sign it. Facts that came since are for the next bundle. */
    boolean holdsIn(NodeState state) {
        return !state.isBehind()
                && state.newest
                        .filter(known -> known.plan().equals(committee.plan()))
                        .isPresent()
                && state.values.names().contains(share);
    }

    private static void requireSigning(NodeState state, @Nullable Long issuedAt) {
        if (state.newest.isEmpty()) {
            state.requireRecord();
        }
        if (state.commit.isPresent() != (issuedAt == null)) {
            throw new Problem(
                    HttpStatus.CONFLICT,
                    issuedAt == null
                            ? "this node has no record to sign"
                            : "this node signs no bundle until the new record is signed");
        }
        if (state.isBehind() || !state.isHandedOver()) {
            throw NodeState.catchingUp();
        }
    }

    String hash() {
        return Digest.of(input).toHex();
    }

    Frost frost() {
        return new Frost(committee.root(), input);
    }
}
