package dev.idsig.protocol.committee;

import dev.idsig.TrustBundle;
import dev.idsig.protocol.MayBeAbsent;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The messages of {@code /v1/committee}. A dealing, a confirmation and a ballot are statements that a node has signed. */
@SuppressWarnings("ArrayRecordComponent") // never compared, and an array's toString shows none of its bytes
public interface CommitteeMessages {
    String PATH = "/v1/committee";

    /**
     * What a node says of itself. Only the record is signed.
     *
     * @param committed the id of a plan that it has pledged or committed, and whose record is not signed yet
     * @param problem why it gives no shares, if it gives none
     * @param open the first of the {@code openVotes}
     */
    record NodeInfo(
            String url,
            String domain,
            String signingKey,

            @MayBeAbsent @Nullable String record,
            @MayBeAbsent @Nullable String committed,
            @MayBeAbsent @Nullable String problem,
            @MayBeAbsent @Nullable BundleInfo bundle,
            int openVotes,
            List<OpenVote> open,
            List<PeerInfo> peers) {}

    record BundleInfo(long sequence, Instant issuedAt, Instant expiresAt) {
        public static BundleInfo of(TrustBundle bundle) {
            return new BundleInfo(bundle.sequence(), bundle.issuedAt(), bundle.expiresAt());
        }

        public long epoch() {
            return sequence >>> 32;
        }

        public boolean isNewerThan(@Nullable BundleInfo other) {
            return other == null
                    || sequence > other.sequence
                    || (sequence == other.sequence && issuedAt.isAfter(other.issuedAt));
        }
    }

    /** {@code subject} is in hex: a name's hash, the ids of the old and the new authority, or an authority's id. */
    record OpenVote(String kind, String subject, int generation, List<Integer> voters) {}

    /** {@code fault} is the last thing that this node has seen the other do wrong. */
    record PeerInfo(
            int node,
            boolean answers,
            @MayBeAbsent @Nullable String fault) {}

    /** How a vote stands at the node that was asked. */
    record Votes(int count, int needed, boolean inForce) {}

    record Approved(String plan, int node) {}

    record Withdraw(String plan) {}

    record Withdrawn(String plan) {}

    record Prepare(String plan) {}

    /** {@code sealingKey} is a statement with the node's keys for this plan alone: one for sealed values, one for ballots. */
    record Prepared(String sealingKey) {}

    record Deal(String plan, List<String> sealingKeys) {}

    record Dealt(String dealing) {}

    record Confirm(String plan, List<String> dealings) {}

    /** {@code record} is the payload that the root is to sign. */
    record Confirmed(String confirmation, String record) {}

    /** The body of a confirmation. It has the hashes of the dealings by dealer, and of the record's payload. */
    record Confirmation(String plan, Map<Integer, String> dealings, String record) {}

    /** {@code pledges} are statements of the old epoch's nodes, which pass them on themselves. */
    record Commit(
            Plan plan,
            String record,
            List<String> confirmations,
            @MayBeAbsent @Nullable List<String> pledges) {
        /** What a relay sends. */
        public static Commit of(Plan plan, String record, List<String> confirmations) {
            return new Commit(plan, record, confirmations, null);
        }
    }

    record Committed(String plan) {}

    /** {@code round} is for vBNN alone, and has the commitments of its first round by node. */
    record FetchShare(
            String identity,
            String scheme,
            @MayBeAbsent @Nullable Long period,
            byte[] wrapTo,
            @MayBeAbsent @Nullable Map<Integer, byte[]> round) {}

    record FetchCommitment(
            String identity, @MayBeAbsent @Nullable Long period) {}

    /** {@code value} is a sealed share, or a commitment of vBNN's first round. */
    record Part(long epoch, String authorityId, long period, int generation, byte[] value) {}

    /** What nodes send each other: a statement whose body is one of the messages below. */
    record Envelope(String statement) {}

    /**
     * Asks for what the caller lacks.
     *
     * @param epoch that of the caller's record, or 0
     * @param committed the plan that the caller has committed
     * @param after how many of the other's ballots it has read, and {@code chain} is the hash of those
     */
    record Sync(
            String challenge,
            long epoch,
            @MayBeAbsent @Nullable String committed,
            long after,
            String chain) {}

    /**
     * What the caller lacks, and where the node stands.
     *
     * @param epoch this and {@code plan} are of its newest record, signed or only committed. It signs for no earlier epoch
     * @param isBehind whether it is still catching up after a restore
     * @param isHandedOver whether it holds all that the epoch before that one may have put into a bundle
     * @param approved the plan that its operator approved last, unless that is withdrawn
     * @param commit of the plan that it has committed, or else pledged
     */
    record Synced(
            String challenge,
            long epoch,
            String plan,
            boolean isBehind,
            boolean isHandedOver,
            @MayBeAbsent @Nullable String approved,
            @MayBeAbsent @Nullable String record,
            @MayBeAbsent @Nullable Commit commit,
            @MayBeAbsent @Nullable BundleInfo bundle,
            List<String> ballots,
            long after,
            String chain,
            boolean hasMore) {}

    /**
     * Asks a node for its part in a signing by the root.
     *
     * @param to that node's signing key
     * @param issuedAt of the bundle, in seconds. It is absent for the record
     * @param sequence of the bundle, and 0 for the record
     * @param hash of what the caller would sign, which the other builds itself
     * @param round empty in the first round
     */
    record Cosign(
            String challenge,
            String to,
            @MayBeAbsent @Nullable Long issuedAt,
            long sequence,
            String hash,
            Map<Integer, byte[]> round) {}

    record Cosigned(String challenge, byte[] value) {}
}
