package dev.idsig.it;

import static dev.idsig.it.TestCommittee.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idsig.Identity;
import dev.idsig.Revocation;
import dev.idsig.protocol.committee.CommitteeMessages.BundleInfo;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.threshold.NodeKeys;
import dev.idsig.threshold.votes.Ballot;
import dev.idsig.threshold.votes.Vote;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** It waits for the turns of a truce, which take minutes, so only {@code stress/committee} runs it. */
@EnabledIfSystemProperty(named = "committee.long", matches = "true")
class CommitteeSiegeIT {
    @Test
    void aBundleComesThoughALiarMovesAFactBeforeEverySigning(@TempDir Path folder) throws Exception {
        try (TestCommittee committee = new TestCommittee(folder, 4)) {
            committee.approve(committee.plan(
                    "--threshold", 3, committee.node(1), committee.node(2), committee.node(3), committee.node(4)));
            committee.runCeremony("2m").succeeded();
            CommitteeRecord record = committee.content();
            BundleInfo first = BundleInfo.of(committee.bundle(4));
            NodeKeys keys = committee.node(4).keys();
            NodeKeys ballotKeys = committee.node(4).ballotKeys();
            committee.node(4).kill();

            // Each reply has an earlier time than the last, and each signer has had one since the signing began.
            Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
            AtomicInteger lies = new AtomicInteger();
            committee.node(4).rule = (path, body, node) -> {
                Vote vote = Vote.revoke(new Revocation(
                        Revocation.nameHash("example.org", Identity.of("van")),
                        0,
                        now.minusSeconds(lies.incrementAndGet())));
                return TestNode.synced(
                        keys, body, record, first, List.of(Ballot.sign(ballotKeys, record.root(), 1, List.of(vote))));
            };
            for (TestNode honest : committee.nodes(1, 2, 3)) {
                honest.rule = (path, body, node) -> {
                    Thread.sleep(path.endsWith("/sign") ? 2000 : 0);
                    return node.call();
                };
            }
            for (TestNode voter : committee.nodes(1, 2)) {
                assertThat(voter.asAdmin(
                                        "/v1/revocations",
                                        Map.of(
                                                "identity",
                                                "van",
                                                "from",
                                                now.minus(Duration.ofDays(1)).toString()))
                                .status())
                        .isEqualTo(200);
            }
            committee.revoke("van", 3);

            soon().atMost(Duration.ofMinutes(6)).until(() -> committee.bundle(1).generationOf(Identity.of("van")) == 1);
            for (TestNode honest : committee.nodes(1, 2, 3)) {
                assertThat(honest.log()).contains("takes votes from one group of nodes at a time");
            }
            assertThat(committee.bundle(1).revocations().stream())
                    .singleElement()
                    .matches(fact -> fact.from().isBefore(now));
        }
    }
}
