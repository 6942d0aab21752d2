package dev.idsig.threshold.votes;

import dev.idsig.Authority;
import dev.idsig.Digest;
import dev.idsig.Revocations;
import dev.idsig.TrustBundle;
import dev.idsig.TrustBundle.AuthorityEntry;
import dev.idsig.TrustBundle.State;
import dev.idsig.internal.wire.Ident;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a node would put into a bundle. Nodes that hold the same ballots build the same one.
 *
 * <pre>
 * facts     = the floor, and what each epoch's ballots make a fact under that epoch's roster
 * sequence  = epoch·2³² + the number of votes on the subjects of those facts
 * </pre>
 *
 * The floor is the newest bundle that the root has signed. The sequence is never below the floor's, and is above it
 * if the lists differ.
 */
public final class Facts {
    /** A vote never counts while it is further ahead. */
    private static final long SKEW_SECONDS = 60;
    /** Votes begin to count only at multiples of this, or a dishonest node could have a fact change every second. */
    private static final long STEP_SECONDS = 30;

    private final List<Authority> authorities;
    private final Strictest facts = new Strictest();
    private final Set<String> activated = new HashSet<>();
    private final Set<String> premature = new HashSet<>();
    private final Count current;
    private final List<AuthorityEntry> entries;
    private final Revocations revocations;
    private final long sequence;
    private final long leastSequence;
    private final boolean isBeyondFloor;
    private final boolean isShortOfVotes;
    private long changesAt = Long.MAX_VALUE;

    /** The authorities and the rosters are in the order of their ceremonies. */
    public Facts(
            List<Authority> authorities,
            List<Roster> rosters,
            Collection<Ballot> ballots,
            @Nullable TrustBundle floor,
            Instant now) {
        this.authorities = authorities;
        long behind = 0;
        Count count = new Count(1);
        for (Roster roster : rosters) {
            count = count(roster, ballots, now.getEpochSecond());
            behind += count.facts(facts::add);
        }
        this.current = count;
        activated.add(authorities.get(0).id());
        facts.of(Vote.Kind.REPLACE).forEach(fact -> activated.addAll(List.of(fact.authority(), fact.successor())));
        if (floor != null) {
            standOn(floor);
        }
        this.entries = authorities.stream().map(this::entry).toList();
        this.revocations =
                Revocations.of(facts.of(Vote.Kind.REVOKE).map(Vote::revocation).toList());

        long counted = (rosters.get(rosters.size() - 1).epoch() << 32) + behind;
        boolean isNew =
                floor == null || !entries.equals(floor.authorities()) || !revocations.equals(floor.revocations());
        this.leastSequence = floor == null ? 0 : floor.sequence() + (isNew ? 1 : 0);
        this.sequence = Math.max(counted, leastSequence);
        this.isBeyondFloor = floor != null && isNew;
        this.isShortOfVotes = counted < leastSequence;
    }

    public static long epochOf(TrustBundle bundle) {
        return bundle.sequence() >>> 32;
    }

    private Count count(Roster roster, Collection<Ballot> ballots, long now) {
        Count count = new Count(roster.threshold());
        for (Ballot ballot : ballots) {
            for (Vote vote : roster.admits(ballot) ? ballot.votes() : List.<Vote>of()) {
                long from = countsFrom(vote);
                if (from <= now) {
                    count.add(ballot.voter(), vote);
                } else {
                    premature.add(ballot.voter());
                    changesAt = Math.min(changesAt, from);
                }
            }
        }
        return count;
    }

    /** A number that lies ahead is ignored until then. Otherwise a vote for the year 9999 could empty a revocation. */
    private long countsFrom(Vote vote) {
        if (vote.kind() == Vote.Kind.REVOKE || (vote.kind() == Vote.Kind.DISTRUST && position(vote.authority()) >= 0)) {
            return Math.floorDiv(vote.number() - SKEW_SECONDS + STEP_SECONDS - 1, STEP_SECONDS) * STEP_SECONDS;
        }
        int old = position(vote.authority());
        if (old < 0 || position(vote.successor()) <= old || vote.number() > Ident.MAX_PERIOD) {
            return Long.MAX_VALUE;
        }
        long period = authorities.get(old).period().toSeconds();
        return period == 0 && vote.number() > 0 ? Long.MAX_VALUE : (vote.number() - 1) * period - SKEW_SECONDS;
    }

    private int position(String id) {
        return authorities.stream().map(Authority::id).toList().indexOf(id);
    }

    private void standOn(TrustBundle floor) {
        floor.revocations().stream().map(Vote::revoke).forEach(facts::add);
        for (AuthorityEntry entry : floor.authorities()) {
            if (entry.state() != State.PENDING) {
                activated.add(entry.authority().id());
            }
            // A bundle doesn't say which authority replaced which, so the limit stands under the authority's own name.
            Optional.ofNullable(entry.lastPeriod())
                    .ifPresent(last -> facts.add(Vote.replace(entry.authority(), entry.authority(), last)));
            Optional.ofNullable(entry.distrustedFrom())
                    .ifPresent(from -> facts.add(Vote.distrust(entry.authority(), from)));
        }
    }

    /** Of the authorities that were activated, the newest is the active one. */
    private AuthorityEntry entry(Authority authority) {
        String id = authority.id();
        boolean isOvertaken = activated.stream().anyMatch(other -> position(other) > position(id));
        return new AuthorityEntry(
                authority,
                !activated.contains(id) ? State.PENDING : isOvertaken ? State.RETIRED : State.ACTIVE,
                authorities.stream()
                        .flatMap(next -> facts.on(id + next.id(), 0).stream())
                        .map(Vote::number)
                        .min(Long::compare)
                        .orElse(null),
                facts.on(id, 0)
                        .map(fact -> Instant.ofEpochSecond(fact.number()))
                        .orElse(null));
    }

    /**
     * The lowest sequence under which a node may sign these lists. Votes that change no fact raise {@link #sequence}, but
     * not this, so they can't keep signers from agreeing. It is above any sequence that the node had for other lists, but see {@link #isInOrder}.
     *
     * @param earlier what the node built before, from some of the same ballots and the same rosters
     * @param lowestThen what this method gave for {@code earlier}
     */
    public long lowestSequence(Facts earlier, long lowestThen) {
        return hasListsOf(earlier) ? Math.max(lowestThen, leastSequence) : sequence;
    }

    public boolean hasListsOf(Facts other) {
        return entries.equals(other.entries) && revocations.equals(other.revocations);
    }

    /**
     * A node that lacks some of the votes behind its floor gives any new lists the sequence after the floor's. Bundles of
     * one sequence are ordered by time, so it then signs for no time ahead of its clock. Nor does any node sign under that
     * sequence for a time at which it had other lists. So the stricter lists always make the newer bundle.
     *
     * @param since when the node first had these lists, or later
     */
    public boolean isInOrder(long wanted, Instant issuedAt, Instant since, Instant now) {
        return !isBeyondFloor
                || wanted != leastSequence
                || (issuedAt.isAfter(since) && !(isShortOfVotes && issuedAt.isAfter(now)));
    }

    public TrustBundle bundle(Instant issuedAt, Duration lifetime) {
        return bundle(sequence, issuedAt, lifetime);
    }

    public TrustBundle bundle(long sequence, Instant issuedAt, Duration lifetime) {
        return new TrustBundle(
                authorities.get(0).domain(), sequence, issuedAt, issuedAt.plus(lifetime), entries, revocations);
    }

    public long sequence() {
        return sequence;
    }

    public List<AuthorityEntry> authorities() {
        return entries;
    }

    public Revocations revocations() {
        return revocations;
    }

    public int generationOf(Digest nameHash) {
        return facts.nextGeneration(nameHash);
    }

    /** Whether a fact is as strict as the vote. */
    public boolean covers(Vote vote) {
        return facts.covers(vote);
    }

    /** Whether there is a fact on the vote's subject and generation, with whatever number. */
    public boolean isDecided(Vote vote) {
        return vote.kind() == Vote.Kind.REPLACE
                ? activated.contains(vote.successor())
                : facts.on(vote.subject(), vote.generation()).isPresent();
    }

    /** The nodes that have voted on the vote's subject and generation in the current epoch. */
    public Set<String> voters(Vote vote) {
        return current.voters(vote.subject(), vote.generation());
    }

    /** One vote for each subject and generation that still needs more. */
    public List<Vote> open() {
        return current.votes()
                .filter(vote -> !isDecided(vote))
                .map(vote -> vote.withNumber(0))
                .distinct()
                .sorted(Comparator.comparing(Vote::kind)
                        .reversed()
                        .thenComparing(Vote::subject)
                        .thenComparingInt(Vote::generation))
                .toList();
    }

    /** The nodes of which a vote is ignored. */
    public Set<String> prematureVoters() {
        return Collections.unmodifiableSet(premature);
    }

    /** Whether a vote that was ignored has come to count. */
    public boolean isStaleAt(Instant now) {
        return now.getEpochSecond() >= changesAt;
    }
}
