package dev.idsig.pkg.committee;

import dev.idsig.Digest;
import dev.idsig.protocol.ProblemCode;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.server.Problem;
import dev.idsig.threshold.Misconduct;
import dev.idsig.threshold.NodeKeys;
import dev.idsig.threshold.votes.Ballot;
import dev.idsig.threshold.votes.Strictest;
import dev.idsig.threshold.votes.Vote;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Stores this node's votes and the others', within a bound for each node and epoch. */
record BallotBox(Self self) {
    static final int MOST_VOTES = 100_000;

    /** Leaves out what this node has said already in this epoch. */
    void cast(NodeState state, List<Vote> votes, long room) {
        state.requireSeat();
        CommitteeRecord known = state.requireRecord();
        Strictest said = ofThisEpoch(state);
        List<Vote> fresh = votes.stream().filter(vote -> !said.covers(vote)).toList();
        if (fresh.isEmpty()) {
            return;
        }
        long held = state.ballots.countVotes(self.key, known.epoch());
        if (held + fresh.size() > room) {
            throw new Problem(
                    ProblemCode.BUNDLE_FULL,
                    "this node has cast %s votes in this epoch, and this caller may bring them to %s; a resharing starts a new epoch"
                            .formatted(held, room));
        }
        NodeKeys keys = state.ballotKeys().orElseThrow(NodeState::lacksShares);
        List<String> ballots = new ArrayList<>();
        for (int i = 0; i < fresh.size(); i += Ballot.MOST_VOTES) {
            ballots.add(Ballot.sign(
                    keys,
                    known.root(),
                    known.epoch(),
                    fresh.subList(i, Math.min(i + Ballot.MOST_VOTES, fresh.size()))));
        }
        self.store.addBallots(ballots);
    }

    private Strictest ofThisEpoch(NodeState state) {
        return said(state, self.key, state.requireRecord().epoch());
    }

    private static Strictest said(NodeState state, String voter, long epoch) {
        Strictest said = new Strictest();
        state.ballots
                .of(voter)
                .filter(ballot -> ballot.epoch() == epoch)
                .forEach(ballot -> ballot.votes().forEach(said::add));
        return said;
    }

    /** Votes of different epochs don't add up, so a node casts those again that a ceremony has left open. */
    void carryOver(NodeState seen) {
        if (!leftOpen(seen).isEmpty()) {
            self.change((turn, state) -> cast(state, leftOpen(state), MOST_VOTES));
        }
    }

    private List<Vote> leftOpen(NodeState state) {
        if (state.ballotKeys().isEmpty() || !state.isHandedOver()) {
            return List.of();
        }
        Strictest said = ofThisEpoch(state);
        long room = MOST_VOTES
                - state.ballots.countVotes(self.key, state.requireRecord().epoch());
        return state.own.stream()
                .filter(vote -> !said.covers(vote) && !state.requireFacts().covers(vote))
                .limit(Math.max(0, room))
                .toList();
    }

    /**
     * Stores the ballots that are new, and says what nodes have done wrong, by their keys.
     *
     * <p>A node that floods may send each of the others different ballots, and they must still come to hold the same.
     * So when another node passes them on, there is room for that many from each node that has had a seat since their epoch.
     */
    Map<String, String> take(List<String> texts, Seat source, CommitteeRecord known) {
        Map<Digest, Ballot> held = self.state().ballots.byId();
        Map<String, Ballot> fresh = new LinkedHashMap<>();
        for (String text : texts) {
            if (!held.containsKey(Ballots.idOf(text))) {
                Optional<Ballot> read = Ballot.read(text, known.root());
                // An honest node may have entered the next epoch while it was answering.
                if (read.filter(ballot -> ballot.epoch() > known.epoch()).isPresent()) {
                    throw new IllegalArgumentException("it has ballots of an epoch whose record this node lacks");
                }
                fresh.put(
                        text,
                        read.flatMap(ballot -> Ballots.admitted(ballot, known))
                                .orElseThrow(() -> new Misconduct(
                                        source.index(),
                                        "has passed on a ballot that no node of its epoch has signed")));
            }
        }
        return fresh.isEmpty()
                ? Map.of()
                : self.inTurn((turn, state) -> {
                    fresh.keySet().removeIf(text -> state.ballots.byId().containsKey(Ballots.idOf(text)));
                    Map<String, Long> counts = new HashMap<>();
                    List<String> taken = new ArrayList<>();
                    Map<String, Strictest> said = new HashMap<>();
                    Map<String, String> faults = new HashMap<>();
                    fresh.forEach((text, ballot) -> {
                        String whose = ballot.voter() + ballot.epoch();
                        long after = counts.computeIfAbsent(
                                        whose, unused -> state.ballots.countVotes(ballot.voter(), ballot.epoch()))
                                + ballot.votes().size();
                        long nodes = known.nodesSince(ballot.epoch());
                        if (after <= MOST_VOTES * (ballot.voter().equals(source.signingKey()) ? 1 : nodes)) {
                            counts.put(whose, after);
                            taken.add(text);
                            Strictest earlier =
                                    said.computeIfAbsent(whose, unused -> said(state, ballot.voter(), ballot.epoch()));
                            if (ballot.votes().stream().allMatch(earlier::covers)) {
                                faults.put(
                                        ballot.voter(),
                                        "has cast a ballot that its earlier votes cover, which only a restore explains");
                            }
                            ballot.votes().forEach(earlier::add);
                        } else {
                            faults.put(source.signingKey(), "has sent more votes than a node may cast");
                        }
                    });
                    if (!taken.isEmpty()) {
                        self.store.addBallots(taken);
                    }
                    return faults;
                });
    }
}
