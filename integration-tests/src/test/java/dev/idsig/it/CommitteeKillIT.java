package dev.idsig.it;

import static dev.idsig.it.TestCommittee.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idsig.Identity;
import dev.idsig.Scheme;
import dev.idsig.Status;
import dev.idsig.TrustBundle;
import dev.idsig.protocol.committee.SignedRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills a node, the node that starts a signing, or the command, at each step of a ceremony and of a resharing. It takes minutes, so only {@code stress/committee} runs it. */
@EnabledIfSystemProperty(named = "committee.long", matches = "true")
class CommitteeKillIT {
    @TempDir
    Path folder;

    /**
     * A node dies at this step: before it has seen the request, or once it has acted and before its reply is
     * out. The nodes' own signing has two rounds for the record, and then two for the first bundle.
     */
    @ParameterizedTest
    @CsvSource({
        "ceremony/prepare, 1, true",
        "ceremony/deal, 1, false",
        "ceremony/deal, 1, true",
        "ceremony/confirm, 1, false",
        "ceremony/confirm, 1, true",
        "ceremony/commit, 1, false",
        "ceremony/commit, 1, true",
        "peers/sign, 1, true",
        "peers/sign, 2, true",
        "peers/sign, 3, true",
        "peers/sign, 4, true"
    })
    void runningAgainEndsWithOneCommitteeAndTheSameSecrets(String step, int occurrence, boolean afterActing)
            throws Exception {
        // Node 1 only deals, node 2 stays, and node 3 joins. Each is the victim in some runs.
        int second = step.endsWith("sign") ? 3 : afterActing ? 2 : 1;
        holdBothCeremonies((committee, isResharing) -> {
            TestNode victim = committee.node(isResharing ? second : 2);
            runWithAKill(committee, victim, victim, step, occurrence, afterActing);
        });
    }

    /** It dies when the other signer has acted on this round, and has yet to reply. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void soItDoesWhenTheNodeThatStartedASigningDies(int round) throws Exception {
        holdBothCeremonies((committee, isResharing) -> runWithAKill(
                committee, committee.node(2), committee.node(isResharing ? 3 : 1), "peers/sign", round, true));
    }

    /** Each run gets one step further, and dies when that step has reached one node and no other. */
    @Test
    void soItDoesWhenTheCommandDies() throws Exception {
        holdBothCeremonies((committee, isResharing) -> {
            for (String step : List.of("prepare", "deal", "confirm", "commit")) {
                CountDownLatch reached = new CountDownLatch(1);
                CountDownLatch killed = new CountDownLatch(1);
                committee.nodes.forEach(each -> each.rule = (path, body, node) -> {
                    if (!path.endsWith("ceremony/" + step)) {
                        return node.call();
                    }
                    if (each.index == 2 && node.call().status() == 200) {
                        reached.countDown();
                    }
                    killed.await();
                    throw new IOException("killed");
                });
                try (RunningJar command = Jar.CLI.launch(
                        Map.of(), "committee", "run", "--output", folder + "/public", folder + "/plan.json")) {
                    assertThat(reached.await(2, TimeUnit.MINUTES))
                            .as(command.output())
                            .isTrue();
                    command.kill();
                } finally {
                    killed.countDown();
                }
            }
            committee.nodes.forEach(node -> node.rule = TestNode.HONEST);
            committee.runCeremony("2m").succeeded();
        });
    }

    private interface Run {
        void toItsEnd(TestCommittee committee, boolean isResharing) throws Exception;
    }

    private void holdBothCeremonies(Run run) throws Exception {
        try (TestCommittee committee = new TestCommittee(folder, 3)) {
            committee.approve(committee.plan("--threshold", 2, committee.node(1), committee.node(2)));
            run.toItsEnd(committee, false);
            assertIsOneCommittee(committee, 1, 2);
            committee.revoke("truck", 1, 2);
            committee.awaitGeneration("truck", 1, 1, 2);
            TrustBundle before = committee.bundle(1);
            String key = committee
                    .client(1, 2)
                    .fetchKey(Scheme.CHCH, Identity.of("alice"))
                    .exportSecretPem();

            committee.approve(
                    committee.plan("--reshare", "/public/committee.jws", committee.node(2), committee.node(3)));
            run.toItsEnd(committee, true);
            assertIsOneCommittee(committee, 2, 3);
            committee.bundle(3).requireSuccessorOf(before);
            assertThat(committee
                            .client(2, 3)
                            .fetchKey(Scheme.CHCH, Identity.of("alice"))
                            .exportSecretPem()
                            .equals(key))
                    .as("the key is the same")
                    .isTrue();
        }
    }

    private static void runWithAKill(
            TestCommittee committee,
            TestNode victim,
            TestNode watched,
            String step,
            int occurrence,
            boolean afterActing)
            throws Exception {
        AtomicInteger seen = new AtomicInteger();
        AtomicBoolean isKilled = new AtomicBoolean();
        // The watched node starts no signing of its own, so that it sees every round of the other's.
        committee.nodes.forEach(other -> other.rule =
                (path, body, node) -> path.endsWith("peers/sign") ? new TestNode.Reply(503, "") : node.call());
        watched.rule = (path, body, node) -> {
            if (!path.endsWith(step) || seen.get() >= occurrence) {
                return node.call();
            }
            TestNode.Reply reply = afterActing ? node.call() : new TestNode.Reply(200, "");
            if (reply.status() == 200 && seen.incrementAndGet() == occurrence) {
                victim.kill();
                isKilled.set(true);
                throw new IOException("killed");
            }
            return reply;
        };
        assertThat(committee.runCeremony("3s").code()).isEqualTo(2);
        soon().untilTrue(isKilled);
        committee.nodes.forEach(node -> node.rule = TestNode.HONEST);
        victim.restart();
        committee.runCeremony("2m").succeeded();
    }

    private static void assertIsOneCommittee(TestCommittee committee, int... members) throws Exception {
        for (TestNode node : committee.nodes(members)) {
            assertThat(SignedRecord.parse(node.info().record()).payload())
                    .isEqualTo(SignedRecord.parse(committee.record()).payload());
        }
        for (Scheme scheme : Scheme.values()) {
            assertThat(committee.verdict(committee.client(members).fetchKey(scheme, Identity.of("alice")), members[0]))
                    .isEqualTo(Status.VALID);
        }
    }
}
