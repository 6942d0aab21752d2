package dev.idsig.pkg.committee;

import dev.idsig.Authority;
import dev.idsig.client.SignedBundle;
import dev.idsig.pkg.node.NodeStore;
import dev.idsig.protocol.ProblemCode;
import dev.idsig.protocol.committee.CommitteeJson;
import dev.idsig.protocol.committee.CommitteeMessages.BundleInfo;
import dev.idsig.protocol.committee.CommitteeMessages.Commit;
import dev.idsig.protocol.committee.CommitteeMessages.Confirmed;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.protocol.committee.Lineup;
import dev.idsig.protocol.committee.Plan;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.protocol.committee.SignedRecord;
import dev.idsig.server.Problem;
import dev.idsig.threshold.NodeKeys;
import dev.idsig.threshold.votes.Facts;
import dev.idsig.threshold.votes.Roster;
import dev.idsig.threshold.votes.Strictest;
import dev.idsig.threshold.votes.Vote;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** A node's tables at one moment, and what follows from them. It never changes. */
final class NodeState {
    final long version;
    final NodeStore.Values values;
    final Optional<Plan> approved;
    final Optional<Commit> commit;
    /** Of the plan that it has committed, or else pledged. It takes part in no other. */
    final Optional<Commit> bound;

    final Optional<SignedRecord> signed;

    /** The record that it has committed, or else the signed one. */
    final Optional<CommitteeRecord> newest;

    final Optional<SignedBundle> floor;
    final Ballots ballots;

    /** This node's votes, of all epochs. */
    final Strictest own = new Strictest();

    /** They are there once a record is signed. */
    final Optional<Facts> facts;

    /** It signs its lists under any sequence from this to that of its facts. */
    final long lowestSequence;

    /** When this process first had the lists of its facts. */
    final Instant listsSince;

    private final String self;
    private final Optional<String> floorTag;
    private final Optional<String> handover;
    private final List<Authority> authorities;
    private final Supplier<List<Vote>> open;

    /** It takes over from {@code earlier} what has not changed. */
    NodeState(NodeStore store, String self, @Nullable NodeState earlier, Instant now) {
        this.self = self;
        this.version = store.version();
        this.values = store.values();
        this.approved = values.text(Slots.PLAN).map(Plan::read);
        this.commit = commitIn(values, Slots.COMMIT);
        this.bound = commit.or(() -> commitIn(values, Slots.PLEDGE));
        this.handover = values.text(Slots.HANDOVER);
        Optional<String> text = values.text(NodeStore.RECORD);
        NodeState same =
                earlier != null && earlier.signed.map(SignedRecord::text).equals(text) ? earlier : null;
        this.signed = same != null ? same.signed : text.map(SignedRecord::parse);
        this.authorities = same != null
                ? same.authorities
                : inForce().map(CommitteeRecord::readAuthorities).orElse(List.of());
        this.newest = commit.map(held -> CommitteeRecord.read(held.record())).or(this::inForce);
        this.floorTag = store.bundleTag();
        this.floor =
                earlier != null && earlier.floorTag.equals(floorTag) ? earlier.floor : newest.flatMap(store::bundle);
        Ballots before = earlier == null ? Ballots.NONE : earlier.ballots;
        this.ballots = newest.map(known -> before.caughtUp(store, known)).orElse(before);
        ballots.of(self).forEach(ballot -> ballot.votes().forEach(own::add));
        this.facts = inForce()
                .map(known -> new Facts(
                        authorities,
                        known.lineups().stream().map(NodeState::roster).toList(),
                        ballots.byId().values(),
                        floor.map(SignedBundle::bundle).orElse(null),
                        now));
        // A node that is catching up may lack ballots that it had counted before its restore.
        this.lowestSequence = facts.map(present -> same == null || same.isBehind()
                        ? present.sequence()
                        : present.lowestSequence(same.requireFacts(), same.lowestSequence))
                .orElse(0L);
        this.listsSince =
                same != null && same.facts.isPresent() && facts.orElseThrow().hasListsOf(same.requireFacts())
                        ? same.listsSince
                        : now;
        this.open = SingletonSupplier.of(() -> facts.map(Facts::open).orElse(List.of()));
    }

    private static Optional<Commit> commitIn(NodeStore.Values values, String slot) {
        return values.text(slot).map(json -> CommitteeJson.read(json, Commit.class, "a commit"));
    }

    static Roster roster(Lineup lineup) {
        return new Roster(
                lineup.epoch(),
                lineup.threshold(),
                lineup.nodes().stream().map(Seat::signingKey).collect(Collectors.toSet()));
    }

    Optional<CommitteeRecord> inForce() {
        return signed.map(SignedRecord::content);
    }

    CommitteeRecord requireRecord() {
        return inForce().orElseThrow(NodeState::noCeremony);
    }

    Facts requireFacts() {
        return facts.orElseThrow(NodeState::noCeremony);
    }

    private static Problem noCeremony() {
        return new Problem(
                ProblemCode.NO_AUTHORITY, "this node has finished no ceremony yet; see idsig committee --help");
    }

    Seat requireSeat() {
        CommitteeRecord known = requireRecord();
        return known.lineup()
                .withKey(self)
                .orElseThrow(() -> new Problem(
                        ProblemCode.NO_AUTHORITY,
                        "this node is no longer in the committee, which is in epoch " + known.epoch()));
    }

    /** What it votes with in the epoch in force, if it has a seat and that key. */
    Optional<NodeKeys> ballotKeys() {
        return inForce()
                .flatMap(known -> known.lineup().withKey(self).map(seat -> known.ballotKey(known.epoch(), seat)))
                .flatMap(listed -> Stream.of(Slots.BALLOT_KEY, NodeStore.KEYS)
                        .flatMap(name -> values.use(name, NodeKeys::new).stream())
                        .filter(keys -> keys.signingKey().equals(listed))
                        .findAny());
    }

    List<Authority> authorities() {
        return authorities;
    }

    List<Vote> openVotes() {
        return open.get();
    }

    Optional<BundleInfo> floorInfo() {
        return floor.map(held -> BundleInfo.of(held.bundle()));
    }

    Optional<Confirmed> confirmed(String plan) {
        return values.text(Slots.confirmed(plan))
                .map(json -> CommitteeJson.read(json, Confirmed.class, "a confirmation"));
    }

    /** The plans that it has confirmed in this epoch and that are later than this one. */
    List<Plan> confirmedAfter(Plan plan) {
        return values.names().stream()
                .filter(Slots::isConfirmedPlan)
                .map(name -> Plan.read(values.text(name).orElseThrow()))
                .filter(other -> other.isLaterThan(plan))
                .toList();
    }

    boolean isBehind() {
        return values.names().contains(NodeStore.BEHIND);
    }

    /** Whether it holds all that the epoch before the newest may have put into a bundle. */
    boolean isHandedOver() {
        return newest.filter(known -> known.epoch() == 1 || handover.equals(Optional.of(known.plan())))
                .isPresent();
    }

    boolean hasAllShares() {
        return inForce()
                .filter(known ->
                        known.shares().keySet().stream().map(Slots::share).allMatch(values.names()::contains))
                .isPresent();
    }

    /** Refuses unless it may give shares of keys. */
    Seat requireIssuing() {
        Seat seat = requireSeat();
        CommitteeRecord known = requireRecord();
        boolean isNew = known.previous()
                .filter(before -> before.withKey(self).isEmpty())
                .isPresent();
        if (isBehind() || (isNew && commit.isEmpty() && !isHandedOver())) {
            throw catchingUp();
        }
        if (!hasAllShares()) {
            throw lacksShares();
        }
        return seat;
    }

    static Problem lacksShares() {
        return new Problem(
                ProblemCode.NO_AUTHORITY,
                "this node was restored from before the last ceremony, and lacks its shares; reshare to give it new ones");
    }

    static Problem catchingUp() {
        return new Problem(
                        ProblemCode.CATCHING_UP,
                        "this node is new or restored, and has not caught up with enough of the others yet")
                .retryAfter(Duration.ofSeconds(2));
    }

    /** The other nodes that it must hear from. */
    List<Seat> peers() {
        Stream<Seat> ofCeremony = bound
                .map(Commit::plan)
                .or(() -> approved.filter(plan -> values.names().contains(Slots.confirmed(plan.id()))))
                .stream()
                .flatMap(plan -> plan.participants().stream());
        Stream<Lineup> lineups = newest.stream()
                .flatMap(known -> Stream.concat(
                        Stream.of(known.lineup()),
                        known.previous().filter(before -> commit.isPresent() || !isHandedOver()).stream()));
        Map<String, Seat> byKey = new LinkedHashMap<>();
        Stream.concat(ofCeremony, lineups.flatMap(lineup -> lineup.nodes().stream()))
                .forEach(seat -> byKey.putIfAbsent(seat.signingKey(), seat));
        byKey.remove(self);
        return List.copyOf(byKey.values());
    }
}
