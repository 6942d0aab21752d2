package dev.idsig.threshold.votes;

import java.util.HashSet;
import java.util.Set;

/** Who votes in one epoch, by their signing keys, and how many of them make a fact. */
public record Roster(long epoch, int threshold, Set<String> voters) {
    public boolean admits(Ballot ballot) {
        return ballot.epoch() == epoch && voters.contains(ballot.voter());
    }

    /**
     * Whether a restored node has heard enough. It may have signed a bundle with any t − 1 others, and forgotten it.
     * Of those, 2t − n − 1 may be dishonest, so it takes t others to be sure of meeting an honest one.
     *
     * @param heard the nodes whose votes it has taken since the restore
     * @param sound those of them that were not catching up themselves
     */
    public boolean hasCaughtUp(String self, Set<String> heard, Set<String> sound) {
        Set<String> others = new HashSet<>(voters);
        others.remove(self);
        return heard.containsAll(others) || count(sound) >= threshold;
    }

    /** Whether these nodes, which sign no more bundles of this epoch, include a signer of every one that there is. */
    public boolean isClosedBy(Set<String> stopped) {
        return count(stopped) >= threshold;
    }

    /** Whether they are more than the 2t − n − 1 that may be dishonest. So many are left of any t, when n − t fail. */
    public boolean hasAnHonestOne(Set<String> nodes) {
        return count(nodes) >= 2L * threshold - voters.size();
    }

    private long count(Set<String> nodes) {
        return nodes.stream().filter(voters::contains).count();
    }
}
