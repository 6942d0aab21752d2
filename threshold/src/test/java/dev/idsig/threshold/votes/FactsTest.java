package dev.idsig.threshold.votes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idsig.Authority;
import dev.idsig.Digest;
import dev.idsig.Revocation;
import dev.idsig.Scheme;
import dev.idsig.TrustBundle;
import dev.idsig.TrustBundle.AuthorityEntry;
import dev.idsig.TrustBundle.State;
import dev.idsig.authority.MasterKey;
import dev.idsig.threshold.NodeKeys;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FactsTest {
    static final Instant NOW = Instant.ofEpochSecond(1_000_000);
    static final List<Authority> AUTHORITIES = IntStream.range(0, 3)
            .mapToObj(i -> MasterKey.fromSeed(
                            Digest.of(new byte[] {(byte) i}).toBytes(),
                            "example.org",
                            Duration.ofSeconds(1000),
                            Duration.ZERO,
                            Set.of(Scheme.VBNN))
                    .authority())
            .toList();

    private static final Digest NAME = Digest.of(new byte[0]);

    private final List<Roster> rosters = new ArrayList<>(List.of(new Roster(1, 3, Set.of("a", "b", "c", "d"))));
    private final List<Ballot> ballots = new ArrayList<>();
    private TrustBundle floor;

    private static Revocation revocation(int generation, long from) {
        return new Revocation(NAME, generation, Instant.ofEpochSecond(from));
    }

    private Facts cast(String voters, Vote vote) {
        voters.chars()
                .forEach(voter -> ballots.add(new Ballot(Character.toString(voter), rosters.size(), List.of(vote))));
        return new Facts(AUTHORITIES, rosters, ballots, floor, NOW);
    }

    private List<Revocation> revoke(String voters, int generation, long from) {
        return cast(voters, Vote.revoke(revocation(generation, from))).revocations().stream()
                .toList();
    }

    @Test
    void aFactTakesThreeDifferentNodesOfTheRosterAndHasTheThirdSmallestNumber() {
        assertThat(revoke("aaax", 0, 10)).isEmpty();
        assertThat(revoke("b", 0, 30)).isEmpty();
        assertThat(revoke("c", 0, 40)).containsExactly(revocation(0, 40));
        assertThat(revoke("d", 0, 20)).containsExactly(revocation(0, 30));
        assertThat(revoke("abcd", 0, 50)).containsExactly(revocation(0, 30));
    }

    @Test
    void aVoteCountsForLowerGenerationsAndNeverForHigherOnes() {
        revoke("a", 9, 10);
        assertThat(revoke("bc", 1, 20)).containsExactly(revocation(1, 20));
        assertThat(revoke("bd", 2, 30)).containsExactly(revocation(1, 20), revocation(2, 30));
        assertThat(revoke("bd", 2, 15)).containsExactly(revocation(2, 15));
    }

    @Test
    void aVoteForTheYear9999IsIgnoredAndItsVoterNamed() {
        revoke("ab", 0, 10);
        Facts facts = cast("c", Vote.revoke(new Revocation(NAME, 0, Instant.parse("9999-01-01T00:00:00Z"))));

        assertThat(facts.revocations().size()).isZero();
        assertThat(facts.prematureVoters()).containsExactly("c");
        assertThat(facts.open())
                .singleElement()
                .satisfies(open -> assertThat(facts.voters(open)).containsOnly("a", "b"));
        assertThat(revoke("d", 0, 20)).containsExactly(revocation(0, 20));
    }

    @Test
    void votesThatLieAheadBeginToCountTogetherAndNeverOverAMinuteEarly() {
        // The time is 10 seconds past a half minute.
        assertThat(revoke("abc", 0, NOW.getEpochSecond() + 50)).hasSize(1);
        for (int ahead = 51; ahead <= 80; ahead++) {
            ballots.clear();
            Facts facts = cast("abc", Vote.revoke(revocation(0, NOW.getEpochSecond() + ahead)));
            assertThat(facts.revocations().size()).isZero();
            assertThat(facts.isStaleAt(NOW.plusSeconds(19))).isFalse();
            assertThat(facts.isStaleAt(NOW.plusSeconds(20))).isTrue();
        }
    }

    @Test
    void aReplacementNeedsALaterAuthorityAndALastPeriodNoLaterThanTheNext() {
        cast("abc", Vote.replace(AUTHORITIES.get(0), AUTHORITIES.get(1), 1002));
        Facts ignored = cast("abc", Vote.replace(AUTHORITIES.get(2), AUTHORITIES.get(1), 5));
        assertThat(ignored.authorities())
                .map(AuthorityEntry::state)
                .containsExactly(State.ACTIVE, State.PENDING, State.PENDING);
        assertThat(ignored.isStaleAt(NOW.plusSeconds(900))).isFalse();
        assertThat(ignored.isStaleAt(NOW.plusSeconds(1000))).isTrue();

        cast("abc", Vote.replace(AUTHORITIES.get(0), AUTHORITIES.get(2), 1001));
        Facts facts = cast("bcd", Vote.replace(AUTHORITIES.get(0), AUTHORITIES.get(1), 1000));
        assertThat(facts.authorities())
                .map(AuthorityEntry::state)
                .containsExactly(State.RETIRED, State.RETIRED, State.ACTIVE);
        assertThat(facts.authorities().get(0).lastPeriod()).isEqualTo(1000);
    }

    @Test
    void theFloorKeepsItsFactsWithoutTheirVotesAndTheSequenceStillGrows() {
        revoke("abc", 0, 10);
        cast("abc", Vote.replace(AUTHORITIES.get(0), AUTHORITIES.get(1), 1000));
        floor = cast("abc", Vote.distrust(AUTHORITIES.get(0), Instant.EPOCH)).bundle(NOW, Duration.ofDays(1));
        assertThat(floor.sequence()).isEqualTo((1L << 32) + 9);
        ballots.clear();

        assertThat(cast("a", Vote.revoke(revocation(1, 20))).bundle(NOW, Duration.ofDays(1)))
                .isEqualTo(floor);
        assertThat(cast("bc", Vote.revoke(revocation(1, 20))).sequence()).isEqualTo(floor.sequence() + 1);
    }

    @Test
    void aVoteThatChangesNoFactLeavesTheLowestSequenceAndOneThatDoesRaisesItAboveAllBefore() {
        Facts decided = cast("abc", Vote.revoke(revocation(0, 10)));
        Facts idle = cast("dd", Vote.revoke(revocation(0, 20)));
        long lowest = idle.lowestSequence(decided, decided.sequence());
        assertThat(lowest).isEqualTo(decided.sequence()).isLessThan(idle.sequence());

        assertThat(cast("abc", Vote.revoke(revocation(0, 9))).lowestSequence(idle, lowest))
                .isGreaterThan(idle.sequence());
    }

    @Test
    void ofTwoListsUnderOneSequenceTheStricterHasTheLaterTime() {
        floor = cast("abcdddd", Vote.revoke(revocation(0, 10))).bundle(NOW, Duration.ofDays(1));
        ballots.clear();
        Facts weaker = cast("abc", Vote.revoke(revocation(0, 9)));
        Facts stricter = cast("abc", Vote.revoke(revocation(0, 8)));
        long both = floor.sequence() + 1;
        assertThat(List.of(weaker.sequence(), stricter.sequence())).containsOnly(both);

        Instant changed = NOW.plusSeconds(10);
        assertThat(weaker.isInOrder(both, changed, NOW, changed)).isTrue();
        assertThat(weaker.isInOrder(both, changed.plusSeconds(1), NOW, changed)).isFalse();
        assertThat(stricter.isInOrder(both, changed, changed, changed.plusSeconds(9)))
                .isFalse();
        assertThat(stricter.isInOrder(both, changed.plusSeconds(1), changed, changed.plusSeconds(9)))
                .isTrue();
        Facts counted = cast("abc", Vote.revoke(revocation(0, 7)));
        assertThat(counted.isInOrder(counted.sequence(), NOW, changed, changed))
                .as("with a sequence of its own")
                .isTrue();
    }

    @Test
    void aRestoredNodeOfThreeOfFourMustHearFromAllOthersSinceOneMayLie() {
        Roster roster = rosters.get(0);
        assertThat(roster.hasCaughtUp("a", Set.of("b", "c"), Set.of("b", "c"))).isFalse();
        assertThat(roster.hasCaughtUp("a", Set.of("b", "c", "d"), Set.of("b", "c")))
                .isTrue();
    }

    @Test
    void votesOfDifferentEpochsDoNotAddUp() {
        revoke("ab", 0, 10);
        rosters.add(new Roster(2, 2, Set.of("a", "c", "e")));

        assertThat(revoke("bc", 0, 10)).isEmpty();
        assertThat(revoke("e", 0, 10)).containsExactly(revocation(0, 10));
    }

    @Test
    void aBallotIsReadBackOnlyUnderItsOwnRoot() {
        NodeKeys keys = new NodeKeys(new byte[NodeKeys.SEED_BYTES]);
        List<Vote> votes = List.of(
                Vote.revoke(revocation(65_535, 10)),
                Vote.replace(AUTHORITIES.get(0), AUTHORITIES.get(1), 3),
                Vote.distrust(AUTHORITIES.get(0), NOW));
        String text = Ballot.sign(keys, NAME.toBytes(), 4, votes);

        assertThat(Ballot.read(text, NAME.toBytes())).contains(new Ballot(keys.signingKey(), 4, votes));
        assertThat(Ballot.read(text, new byte[32])).isEmpty();
        assertThat(Ballot.read(Ballot.sign(keys, NAME.toBytes(), 4, List.of()), NAME.toBytes()))
                .isEmpty();
    }
}
