package dev.idsig.threshold.votes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.idsig.Digest;
import dev.idsig.Revocation;
import dev.idsig.TrustBundle;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Nodes vote, fetch from each other and sign in a random order, while the network splits, replies come late, nodes are
 * restored and the committee is reshared. The facts and the quorums are the product's; the nodes are a model of it.
 */
class SimulationTest {
    private static final Duration LIFETIME = Duration.ofDays(1);

    /** The rule that a run leaves out, to show that it is needed and that the simulation would notice. */
    private enum Fault {
        NONE,
        CATCHING_UP_WITH_ONE_FEWER_THAN_T,
        CATCHING_UP_WITHOUT_A_HANDOVER,
        NO_HANDOVER
    }

    private record Disk(Set<Ballot> ballots, int epoch, TrustBundle floor) {}

    private record Reply(Node from, Node to, int life, Disk disk, boolean isSound, boolean isHandedOver) {}

    private static final class Node {
        final String key;
        final Set<String> heard = new HashSet<>();
        final Set<String> sound = new HashSet<>();
        final Map<String, Integer> epochs = new HashMap<>();
        final Map<String, Integer> handedOver = new HashMap<>();
        Set<Ballot> ballots = new HashSet<>();
        int epoch = 1;
        TrustBundle floor;
        Disk backup = disk();
        boolean isBehind;
        boolean isLiar;
        int life;
        int side;

        Node(String key) {
            this.key = key;
        }

        Disk disk() {
            return new Disk(Set.copyOf(ballots), epoch, floor);
        }
    }

    private static final class World {
        final Random random;
        final Fault fault;
        final int size;
        final int threshold;
        final List<Node> nodes = new ArrayList<>();
        final List<Roster> rosters = new ArrayList<>();
        final List<Reply> underWay = new ArrayList<>();
        TrustBundle last;
        int changes;

        World(long seed, int threshold, int size, Fault fault) {
            this.random = new Random(seed);
            this.fault = fault;
            this.size = size;
            this.threshold = threshold;
            IntStream.range(0, size + 3).forEach(i -> nodes.add(new Node("n" + i)));

            nodes.get(0).isLiar = 2 * threshold - size > 1 && seed % 2 == 0;
            addRoster();
        }

        <T> T any(List<T> list) {
            return list.get(random.nextInt(list.size()));
        }

        List<Node> some(Stream<Node> among, int count) {
            List<Node> all = new ArrayList<>(among.toList());
            Collections.shuffle(all, random);
            return all.subList(0, Math.min(count, all.size()));
        }

        void addRoster() {
            rosters.add(new Roster(
                    rosters.size() + 1,
                    threshold,
                    some(nodes.stream(), size).stream().map(node -> node.key).collect(Collectors.toSet())));
        }

        Stream<Node> members(int epoch) {
            return nodes.stream().filter(node -> rosters.get(epoch - 1).voters().contains(node.key));
        }

        World run() {
            for (int step = 0; step < 1500; step++) {
                Node node = any(nodes);
                int dice = random.nextInt(100);
                if (dice < 8) {
                    vote(node);
                } else if (dice < 33) {
                    Node from = any(nodes);
                    if (from != node && from.side == node.side) {
                        underWay.add(reply(from, node));
                    }
                } else if (dice < 60 && !underWay.isEmpty()) {
                    take(underWay.remove(random.nextInt(underWay.size())));
                } else if (dice < 90) {
                    sign(node);
                } else if (dice < 94) {
                    nodes.forEach(each -> each.side = random.nextInt(4) / 3);
                } else if (dice < 96) {
                    node.backup = node.disk();
                } else if (dice < 99) {
                    restore(node);
                } else {
                    reshare();
                }
            }
            return this;
        }

        void vote(Node node) {
            long from = node.isLiar && random.nextBoolean() ? 253_402_300_799L : random.nextInt(1000);
            Vote vote = switch (random.nextInt(12)) {
                case 0 -> Vote.distrust(any(FactsTest.AUTHORITIES), Instant.ofEpochSecond(from));
                case 1 -> Vote.replace(FactsTest.AUTHORITIES.get(0), any(FactsTest.AUTHORITIES), from);
                default ->
                    Vote.revoke(new Revocation(
                            Digest.of(new byte[] {(byte) random.nextInt(6)}),
                            random.nextInt(3),
                            Instant.ofEpochSecond(from)));
            };
            // Operators mostly agree, so that there are facts to lose.
            some(members(node.epoch), 1 + random.nextInt(size))
                    .forEach(voter -> voter.ballots.add(new Ballot(voter.key, voter.epoch, List.of(vote))));
        }

        Reply reply(Node from, Node to) {
            return new Reply(
                    from,
                    to,
                    to.life,
                    from.isLiar ? new Disk(from.backup.ballots, from.epoch, from.backup.floor) : from.disk(),
                    !from.isBehind,
                    from.isLiar || maySign(from));
        }

        void take(Reply reply) {
            Node node = reply.to;
            if (reply.life != node.life) {
                return;
            }
            node.ballots.addAll(reply.disk.ballots);
            node.epoch = Math.max(node.epoch, reply.disk.epoch);
            if (reply.disk.floor != null
                    && (node.floor == null || reply.disk.floor.sequence() > node.floor.sequence())) {
                node.floor = reply.disk.floor;
            }
            node.heard.add(reply.from.key);
            if (reply.isSound) {
                node.sound.add(reply.from.key);
                node.epochs.merge(reply.from.key, reply.disk.epoch, Math::max);
                if (reply.isHandedOver) {
                    node.handedOver.merge(reply.from.key, reply.disk.epoch, Math::max);
                }
            }
            Roster roster = rosters.get(node.epoch - 1);
            node.isBehind &= !(fault == Fault.CATCHING_UP_WITH_ONE_FEWER_THAN_T
                    ? node.sound.stream().filter(roster.voters()::contains).count() >= threshold - 1
                    : roster.hasCaughtUp(node.key, node.heard, node.sound)
                            && (fault == Fault.CATCHING_UP_WITHOUT_A_HANDOVER || isHandedOver(node)));
        }

        /** With n of n, a restored node has no honest witness to spare, and so counts as dishonest. */
        void restore(Node node) {
            if ((threshold < size || !nodes.get(0).isLiar)
                    && nodes.stream().noneMatch(other -> other.isBehind)
                    && node.backup.epoch == rosters.size()
                    && rosters.get(node.backup.epoch - 1).voters().contains(node.key)) {
                node.ballots = new HashSet<>(node.backup.ballots);
                node.floor = node.backup.floor;
                node.isBehind = true;
                node.life++;
                node.heard.clear();
                node.sound.clear();
                node.epochs.clear();
                node.handedOver.clear();
            }
        }

        /** One node hears that the ceremony is committed. The others go on signing until they hear of it too. */
        void reshare() {
            Node first = any(members(rosters.size()).toList());
            if (last != null
                    && Facts.epochOf(last) == rosters.size()
                    && first.floor != null
                    && Facts.epochOf(first.floor) == rosters.size()) {
                addRoster();
                first.epoch = rosters.size();
            }
        }

        boolean maySign(Node node) {
            return !node.isBehind && isHandedOver(node);
        }

        boolean isHandedOver(Node node) {
            if (node.epoch == 1
                    || fault == Fault.NO_HANDOVER
                    || (node.floor != null && Facts.epochOf(node.floor) == node.epoch)) {
                return true;
            }
            Set<String> stopped = node.epochs.keySet().stream()
                    .filter(key -> node.epochs.get(key) >= node.epoch)
                    .collect(Collectors.toCollection(HashSet::new));
            if (!node.isBehind) {
                stopped.add(node.key);
            }
            Set<String> handedOver = node.handedOver.keySet().stream()
                    .filter(key -> node.handedOver.get(key) == node.epoch)
                    .collect(Collectors.toSet());
            return rosters.get(node.epoch - 2).isClosedBy(stopped)
                    || rosters.get(node.epoch - 1).hasAnHonestOne(handedOver);
        }

        TrustBundle payload(Node node) {
            return new Facts(
                            FactsTest.AUTHORITIES,
                            rosters.subList(0, node.epoch),
                            node.ballots,
                            node.floor,
                            FactsTest.NOW)
                    .bundle(FactsTest.NOW, LIFETIME);
        }

        /** A liar signs anything. The bundle may reach a verifier and no node. */
        void sign(Node starter) {
            List<Node> signers = some(members(starter.epoch).filter(node -> node.side == starter.side), threshold);
            List<Node> honest = signers.stream().filter(node -> !node.isLiar).toList();
            int epoch = starter.epoch;
            if (signers.size() < threshold) {
                return;
            }
            honest.forEach(to -> honest.stream().filter(from -> from != to).forEach(from -> take(reply(from, to))));
            if (!honest.stream().allMatch(node -> node.epoch == epoch && maySign(node))) {
                return;
            }
            Set<TrustBundle> payloads = honest.stream().map(this::payload).collect(Collectors.toSet());
            assertThat(payloads)
                    .as("signers that have exchanged their votes build one payload")
                    .hasSize(1);
            TrustBundle bundle = payloads.iterator().next();
            if (last != null) {
                bundle.requireSuccessorOf(last);
                if (!bundle.revocations().equals(last.revocations())
                        || !bundle.authorities().equals(last.authorities())) {
                    assertThat(bundle.sequence()).isGreaterThan(last.sequence());
                    changes++;
                }
            }
            last = bundle;
            if (random.nextBoolean()) {
                honest.get(0).floor = bundle;
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"2, 2", "2, 3", "3, 4", "3, 5", "5, 7"})
    void noBundleLosesAFactThatAnEarlierOneHad(int threshold, int size) {
        List<World> worlds = IntStream.range(0, Integer.getInteger("simulations", 12) / threshold)
                .mapToObj(seed -> new World(seed, threshold, size, Fault.NONE).run())
                .toList();

        assertThat(worlds.stream().mapToInt(world -> world.changes).sum()).isGreaterThan(5 * worlds.size());
        assertThat(worlds)
                .anyMatch(world -> world.rosters.size() > 2)
                .anyMatch(world -> world.nodes.stream().anyMatch(node -> node.life > 0));
    }

    /** Few seeds have a node that is restored just before a resharing, and has signed a bundle that no node kept. */
    @Test
    void aRestoredNodeMustNotCountItselfInAHandover() {
        assertThat(new World(226, 2, 3, Fault.NONE).run().changes).isPositive();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new World(226, 2, 3, Fault.CATCHING_UP_WITHOUT_A_HANDOVER).run())
                .withMessageStartingWith("the bundle ");
    }

    @ParameterizedTest
    @EnumSource(names = {"CATCHING_UP_WITH_ONE_FEWER_THAN_T", "NO_HANDOVER"})
    void aBundleDoesLoseOneWithoutEitherRule(Fault fault) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> IntStream.range(0, 500).forEach(seed -> new World(seed, 2, 3, fault).run()))
                .withMessageStartingWith("the bundle ");
    }
}
