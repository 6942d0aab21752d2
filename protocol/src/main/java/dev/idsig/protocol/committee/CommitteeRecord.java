package dev.idsig.protocol.committee;

import dev.idsig.Authority;
import dev.idsig.protocol.MayBeAbsent;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that is public of a committee in one epoch.
 *
 * @param root the raw Ed25519 key that signs it and the bundles
 * @param plan the id of the plan whose ceremony made it
 * @param lineups those of all epochs so far, since votes count under the lineup of their own
 * @param authorities in the order of their ceremonies
 * @param shares the public side of every share, by secret and node
 * @param ballotKeys the keys that sign ballots, by epoch and node
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record CommitteeRecord(
        int version,
        String domain,
        byte[] root,
        String plan,
        long lifetimeSeconds,
        List<Lineup> lineups,
        List<byte[]> authorities,
        Map<String, Map<Integer, byte[]>> shares,
        @MayBeAbsent @Nullable Map<Long, Map<Integer, String>> ballotKeys) {
    public static final int VERSION = 1;

    private static final String SPKI_PREFIX = "MCowBQYDK2VwAyEA";

    /** Throws {@link IllegalArgumentException}, with the reason. */
    public static CommitteeRecord read(String json) {
        CommitteeRecord content = CommitteeJson.read(json, CommitteeRecord.class, "a committee's record");
        if (content.version != VERSION) {
            throw new IllegalArgumentException(
                    "the committee's record is not of version " + VERSION + "; upgrade IdSig");
        }
        if (content.root.length != 32
                || content.lineups.isEmpty()
                || content.authorities.isEmpty()
                || content.epoch() != content.lineups.size()) {
            throw new IllegalArgumentException(
                    "the committee's record lacks its root, an epoch's nodes or an authority");
        }
        content.lineups.forEach(Lineup::check);
        return content;
    }

    public Lineup lineup() {
        return lineups.get(lineups.size() - 1);
    }

    public long epoch() {
        return lineup().epoch();
    }

    /** The lineup of the epoch before, unless this is the first. */
    public Optional<Lineup> previous() {
        return lineups.size() < 2 ? Optional.empty() : Optional.of(lineups.get(lineups.size() - 2));
    }

    /**
     * The key with which a node votes in an epoch. Nodes destroy it with that epoch's shares, so keys that are stolen in
     * different epochs don't add up. Where the record lists none, it is the node's own.
     */
    public String ballotKey(long epoch, Seat node) {
        return Optional.ofNullable(ballotKeys)
                .map(all -> all.get(epoch))
                .map(byNode -> byNode.get(node.index()))
                .orElse(node.signingKey());
    }

    /** The node that votes with this key in this epoch. */
    public Optional<Seat> voter(long epoch, String ballotKey) {
        return lineups.stream()
                .filter(lineup -> lineup.epoch() == epoch)
                .flatMap(lineup -> lineup.nodes().stream())
                .filter(node -> ballotKey(epoch, node).equals(ballotKey))
                .findAny();
    }

    public boolean hasEverSeated(String signingKey) {
        return lineups.stream().anyMatch(each -> each.withKey(signingKey).isPresent());
    }

    /** How many nodes have had a seat in this epoch or a later one. */
    public long nodesSince(long epoch) {
        return lineups.stream()
                .filter(each -> each.epoch() >= epoch)
                .flatMap(each -> each.nodes().stream())
                .map(Seat::index)
                .distinct()
                .count();
    }

    public int highestIndex() {
        return lineups.stream()
                .flatMap(each -> each.nodes().stream())
                .mapToInt(Seat::index)
                .max()
                .orElse(0);
    }

    public List<Authority> readAuthorities() {
        return authorities.stream().map(Authority::fromBytes).toList();
    }

    public Optional<byte[]> publicSide(String secret, int node) {
        return Optional.ofNullable(shares.getOrDefault(secret, Map.of()).get(node));
    }

    public boolean hasRootOf(CommitteeRecord other) {
        return Arrays.equals(root, other.root);
    }

    /** As X.509's SubjectPublicKeyInfo, in base64. */
    public String rootKey() {
        return SPKI_PREFIX + Base64.getEncoder().encodeToString(root);
    }

    public String rootPem() {
        return "-----BEGIN PUBLIC KEY-----\n" + rootKey() + "\n-----END PUBLIC KEY-----\n";
    }
}
