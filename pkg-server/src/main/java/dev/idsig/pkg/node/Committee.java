package dev.idsig.pkg.node;

import dev.idsig.Digest;
import dev.idsig.client.SignedBundle;
import dev.idsig.pkg.ledger.Turn;
import dev.idsig.protocol.committee.CommitteeMessages.Votes;
import dev.idsig.threshold.votes.Vote;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntBiFunction;

/**
 * What the operations of a PKG ask of the committee, if it is a node. It is an interface because the committee's code
 * stands on those operations. Each method throws a {@link Problem} until there has been a ceremony.
 */
public interface Committee {
    /** This node's. */
    int index();

    /** The newest that the root has signed, as far as this node knows. It may have expired. */
    SignedBundle bundle();

    /** For each name, the generation to vote on if the operator names none, given the last with a token or key from here. */
    ToIntBiFunction<Digest, Integer> generationsToRevoke(boolean isRepeatable);

    /** The generation of the name's next key, by the facts. */
    int generationOf(Digest nameHash);

    /** Signs and stores these votes. Half of a node's room is kept for administrators. */
    void vote(Turn turn, List<Vote> votes, boolean byAdministrator);

    /** Asks the other nodes for their votes, for a moment at most. Don't call it in a turn of the ledger. */
    Standings confer();

    /** How the votes stand. {@code sequence} is that of a bundle with all that is in force. */
    record Standings(long sequence, Function<Vote, Votes> of) {}
}
