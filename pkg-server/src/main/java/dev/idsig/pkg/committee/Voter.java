package dev.idsig.pkg.committee;

import dev.idsig.Authority;
import dev.idsig.Digest;
import dev.idsig.Revocation;
import dev.idsig.client.SignedBundle;
import dev.idsig.pkg.ledger.Turn;
import dev.idsig.pkg.node.Committee;
import dev.idsig.protocol.committee.CommitteeMessages.Votes;
import dev.idsig.protocol.committee.Lineup;
import dev.idsig.server.Problem;
import dev.idsig.threshold.votes.Facts;
import dev.idsig.threshold.votes.Vote;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntBiFunction;
import org.springframework.http.HttpStatus;

/** The committee as the PKG's other operations see it. */
record Voter(Self self, BallotBox box, Routine routine) implements Committee {
    @Override
    public int index() {
        return self.state().requireSeat().index();
    }

    @Override
    public SignedBundle bundle() {
        NodeState state = self.state();
        state.requireRecord();
        return state.floor.orElseThrow(NodeState::catchingUp);
    }

    @Override
    public int generationOf(Digest nameHash) {
        return self.state().requireFacts().generationOf(nameHash);
    }

    /**
     * An operator who is told last must not vote on the next generation, which would shut the name out of this node. So
     * a node joins the last vote, unless it has seen the next generation in use or more than n − t nodes have voted on
     * that. Fewer could all be dishonest, and so many have shut the name out already.
     */
    @Override
    public ToIntBiFunction<Digest, Integer> generationsToRevoke(boolean isRepeatable) {
        NodeState state = self.state();
        return (nameHash, inUse) -> generationToRevoke(state, nameHash, inUse, isRepeatable);
    }

    private int generationToRevoke(NodeState state, Digest nameHash, int inUse, boolean isRepeatable) {
        Facts facts = state.requireFacts();
        int current = facts.generationOf(nameHash);
        if (current == 0 || current > Revocation.LAST_GENERATION) {
            return Math.max(0, current - 1);
        }
        Set<String> voters = facts.voters(Vote.revoke(new Revocation(nameHash, current, Instant.EPOCH)));
        Lineup lineup = state.requireRecord().lineup();
        boolean isLate = inUse < current
                && (isRepeatable || state.own.nextGeneration(nameHash) < current)
                && !voters.contains(self.key)
                && voters.size() <= lineup.nodes().size() - lineup.threshold();
        return isLate ? current - 1 : current;
    }

    @Override
    public void vote(Turn turn, List<Vote> votes, boolean byAdministrator) {
        NodeState state = self.state();
        List<String> ids = state.authorities().stream().map(Authority::id).toList();
        if (votes.stream()
                .anyMatch(vote -> vote.kind() == Vote.Kind.REPLACE
                        && ids.indexOf(vote.successor()) < ids.indexOf(vote.authority()))) {
            throw new Problem(
                    HttpStatus.CONFLICT, "a later authority is active, so this one never will be; make a new one");
        }
        box.cast(state, votes, byAdministrator ? BallotBox.MOST_VOTES : BallotBox.MOST_VOTES / 2);
    }

    @Override
    public Standings confer() {
        routine.confer();
        NodeState state = self.state();
        Facts facts = state.requireFacts();
        int needed = state.requireRecord().lineup().threshold();
        return new Standings(facts.sequence(), vote -> {
            int count = facts.voters(vote).size();
            return facts.isDecided(vote)
                    ? new Votes(Math.max(count, needed), needed, true)
                    : new Votes(count, needed, false);
        });
    }
}
