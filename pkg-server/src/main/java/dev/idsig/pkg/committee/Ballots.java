package dev.idsig.pkg.committee;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idsig.Digest;
import dev.idsig.pkg.database.DamagedException;
import dev.idsig.pkg.node.NodeStore;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.threshold.votes.Ballot;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The ballots that a node has stored, as far as {@code end}. They are only ever added to, so each is read once. */
record Ballots(Map<Digest, Ballot> byId, NodeStore.Cursor end) {
    static final Ballots NONE = new Ballots(Map.of(), NodeStore.Cursor.START);

    static Digest idOf(String ballot) {
        return Digest.of(ballot.getBytes(UTF_8));
    }

    /** The ballot with its node's own key as the voter, if that node's key of the epoch has signed it. */
    static Optional<Ballot> admitted(Ballot signed, CommitteeRecord known) {
        return known.voter(signed.epoch(), signed.voter())
                .map(node -> new Ballot(node.signingKey(), signed.epoch(), signed.votes()));
    }

    Ballots caughtUp(NodeStore store, CommitteeRecord known) {
        if (!store.passesThrough(end)) {
            throw new DamagedException("the table committee_ballot has lost rows; restore the node from a backup");
        }
        NodeStore.Page page = store.ballotsAfter(end);
        if (page.ballots().isEmpty()) {
            return this;
        }
        Map<Digest, Ballot> all = new HashMap<>(byId);
        while (true) {
            for (String text : page.ballots()) {
                Ballot signed = Ballot.read(text, known.root())
                        .orElseThrow(
                                () -> new DamagedException("a row of the table committee_ballot is no signed ballot"));
                admitted(signed, known).ifPresent(ballot -> all.put(idOf(text), ballot));
            }
            if (!page.hasMore()) {
                return new Ballots(all, page.end());
            }
            page = store.ballotsAfter(page.end());
        }
    }

    Stream<Ballot> of(String voter) {
        return byId.values().stream().filter(ballot -> ballot.voter().equals(voter));
    }

    long countVotes(String voter, long epoch) {
        return of(voter)
                .filter(ballot -> ballot.epoch() == epoch)
                .mapToLong(ballot -> ballot.votes().size())
                .sum();
    }
}
