package dev.idsig.it;

import static dev.idsig.it.TestCommittee.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idsig.Identity;
import dev.idsig.protocol.committee.CommitteeJson;
import dev.idsig.protocol.committee.CommitteeMessages.Approved;
import dev.idsig.protocol.committee.CommitteeMessages.BundleInfo;
import dev.idsig.protocol.committee.CommitteeMessages.Commit;
import dev.idsig.protocol.committee.CommitteeMessages.Committed;
import dev.idsig.protocol.committee.CommitteeMessages.Cosign;
import dev.idsig.protocol.committee.CommitteeMessages.Cosigned;
import dev.idsig.protocol.committee.CommitteeMessages.Envelope;
import dev.idsig.protocol.committee.CommitteeMessages.Sync;
import dev.idsig.protocol.committee.CommitteeMessages.Synced;
import dev.idsig.protocol.committee.CommitteeMessages.Withdraw;
import dev.idsig.protocol.committee.CommitteeMessages.Withdrawn;
import dev.idsig.protocol.committee.Plan;
import dev.idsig.protocol.committee.SignedRecord;
import dev.idsig.threshold.Frost;
import dev.idsig.threshold.NodeKeys;
import dev.idsig.threshold.Nonces;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Ceremonies that lose a node at the worst moment. Each takes a committee of its own, so only {@code stress/committee} runs them. */
@EnabledIfSystemProperty(named = "committee.long", matches = "true")
class CommitteeRecoveryIT {
    private static final TestNode.Rule DOWN = (path, body, node) -> new TestNode.Reply(502, "");

    @TempDir
    Path folder;

    private TestCommittee committee;

    @BeforeEach
    void holdAFirstCeremony() throws Exception {
        committee = new TestCommittee(folder, 5);
        committee.approve(committee.plan("--threshold", 3, node(1), node(2), node(3), node(4)));
        committee.runCeremony("2m").succeeded();
        committee.revoke("van", 1, 2, 3);
        committee.awaitGeneration("van", 1, 1, 2, 3, 4);
    }

    @AfterEach
    void stop() throws Exception {
        if (committee != null) {
            committee.close();
        }
    }

    private TestNode node(int index) {
        return committee.node(index);
    }

    /** Runs the plan as far as all have confirmed it, and gives what the command would have sent next. */
    private Commit confirmOnly(Plan plan) throws Exception {
        AtomicReference<Commit> withheld = new AtomicReference<>();
        List<TestNode.Rule> before =
                committee.nodes.stream().map(each -> each.rule).toList();
        committee.nodes.forEach(each -> each.rule = (path, body, node) -> {
            if (!path.endsWith("/commit")) {
                return before.get(each.index - 1).answer(path, body, node);
            }
            withheld.set(CommitteeJson.read(body, Commit.class, "it"));
            return new TestNode.Reply(409, "");
        });
        committee.approve(plan);
        assertThat(committee.runCeremony("1s").output()).contains("stopped at committing");
        committee.nodes.forEach(each -> each.rule = before.get(each.index - 1));
        return withheld.get();
    }

    @Test
    void aJoiningNodeTakesOverFromNewNodesWhenTooFewOldOnesAreLeft() throws Exception {
        node(4).kill();
        Commit commit =
                confirmOnly(committee.plan("--reshare", "/public/committee.jws", node(1), node(2), node(3), node(5)));
        node(5).kill();
        committee
                .nodes(1, 2, 3)
                .forEach(each -> each.rule = (path, body, node) ->
                        path.endsWith("/sign") && TestNode.cosignIn(body).issuedAt() != null
                                ? new TestNode.Reply(502, "")
                                : node.call());
        node(1).post("ceremony/commit", commit).as(Committed.class);
        for (TestNode stays : committee.nodes(1, 2)) {
            soon().until(() ->
                    SignedRecord.parse(stays.info().record()).content().epoch() == 2);
        }
        node(3).kill();
        committee.nodes.forEach(each -> each.rule = TestNode.HONEST);

        node(5).restart();
        soon().ignoreExceptions().until(() -> BundleInfo.of(committee.bundle(5)).epoch() == 2);
        assertThat(committee.bundle(5).generationOf(Identity.of("van"))).isOne();
    }

    @Test
    void operatorsGoBackToAPledgedPlanWhenTheLaterOneHasLostANode() throws Exception {
        Plan earlier = committee.plan("--rotate", "/public/committee.jws");
        Commit commit = confirmOnly(earlier);
        node(1).rule = DOWN;
        node(1).post("ceremony/commit", commit).as(Committed.class);
        Plan later = committee.plan("--reshare", "/public/committee.jws", node(2), node(3), node(4), node(5));
        confirmOnly(later);
        node(4).kill();
        node(1).rule = TestNode.HONEST;

        for (TestNode turned : committee.nodes(2, 3, 5)) {
            assertThat(node(2).asAdmin("/v1/committee/plans", earlier).refusal(409))
                    .contains("withdraw that one");
            turned.asAdmin("/v1/committee/withdrawals", new Withdraw(later.id()))
                    .as(Withdrawn.class);
        }
        for (TestNode turned : committee.nodes(2, 3)) {
            turned.asAdmin("/v1/committee/plans", earlier).as(Approved.class);
        }
        soon().until(() -> committee.bundle(1).authorities().size() == 2);
    }

    @Test
    void aSignerThatLeavesAndThenNeverAnswersHoldsUpNoBundle() throws Exception {
        byte[] commitment = new Frost(committee.content().root(), new byte[0])
                .commit(node(4).secrets().get("share/root"), new Nonces(), "");
        NodeKeys keys = node(4).keys();
        node(4).kill();
        AtomicInteger left = new AtomicInteger();
        node(4).rule = (path, body, node) -> {
            if (path.endsWith("/sync")) {
                // Only the fetch after a signing is drawn out, so that no other has the lock.
                if (left.get() == 0) {
                    return new TestNode.Reply(502, "");
                }
                Thread.sleep(9000);
                String challenge = CommitteeJson.read(body, Sync.class, "it").challenge();
                Synced endless =
                        new Synced(challenge, 1, "", false, true, null, null, null, null, List.of(), 0, "", true);
                return TestNode.Reply.of(new Envelope(keys.sign("SYNCED", CommitteeJson.bytes(endless))));
            }
            Cosign request = TestNode.cosignIn(body);
            left.addAndGet(request.round().size());
            return request.round().isEmpty()
                    ? TestNode.Reply.of(new Envelope(
                            keys.sign("COSIGNED", CommitteeJson.bytes(new Cosigned(request.challenge(), commitment)))))
                    : new TestNode.Reply(502, "");
        };
        committee
                .nodes(1, 2, 3)
                .forEach(honest -> honest.rule = (path, body, node) -> {
                    Thread.sleep(path.endsWith("/sign") ? 300 : 0);
                    return node.call();
                });

        committee.revoke("bus", 1, 2, 3);
        committee.awaitGeneration("bus", 1, 1, 2, 3);
        assertThat(left).hasPositiveValue();
    }
}
