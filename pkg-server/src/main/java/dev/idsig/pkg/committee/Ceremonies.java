package dev.idsig.pkg.committee;

import static dev.idsig.protocol.BadFieldException.blaming;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idsig.Authority;
import dev.idsig.Digest;
import dev.idsig.pkg.access.Caller;
import dev.idsig.pkg.access.Gate;
import dev.idsig.pkg.access.NamePattern;
import dev.idsig.pkg.access.Permission;
import dev.idsig.protocol.Printable;
import dev.idsig.protocol.ProblemCode;
import dev.idsig.protocol.committee.CommitteeJson;
import dev.idsig.protocol.committee.CommitteeMessages.Approved;
import dev.idsig.protocol.committee.CommitteeMessages.Confirm;
import dev.idsig.protocol.committee.CommitteeMessages.Confirmation;
import dev.idsig.protocol.committee.CommitteeMessages.Confirmed;
import dev.idsig.protocol.committee.CommitteeMessages.Deal;
import dev.idsig.protocol.committee.CommitteeMessages.Dealt;
import dev.idsig.protocol.committee.CommitteeMessages.Prepare;
import dev.idsig.protocol.committee.CommitteeMessages.Prepared;
import dev.idsig.protocol.committee.CommitteeMessages.Synced;
import dev.idsig.protocol.committee.CommitteeMessages.Withdraw;
import dev.idsig.protocol.committee.CommitteeMessages.Withdrawn;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.protocol.committee.Plan;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.protocol.committee.SignedRecord;
import dev.idsig.server.Problem;
import dev.idsig.threshold.Ceremony;
import dev.idsig.threshold.NodeKeys;
import dev.idsig.threshold.Sealing;
import dev.idsig.threshold.Statement;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A node's first steps in a ceremony: approve, deal and confirm. Each is stored before its reply, so asking again gets
 * the same answer. Nothing here trusts the relay, and nothing changes what is in force.
 *
 * <p>A pledge is for good, so two plans must not each get some of the nodes. Plans have one order. A node that has
 * confirmed a plan goes back to an earlier one only when the later is lost, and a node that has pledged confirms no other.
 * So the latest plan that all its participants have confirmed can still have every one of them, unless they give it up.
 */
record Ceremonies(Self self, Gossip gossip, Gate gate, String domain) {
    static final String CONFIRMATION = "CONFIRMATION";

    private static final String DEALING = "DEALING";

    private static final Duration MOST_SKEW = Duration.ofMinutes(5);
    private static final SecureRandom RANDOM = new SecureRandom();

    Approved approve(Caller caller, Plan plan) {
        caller.require(Permission.ADMIN, NamePattern.EVERY_NAME);
        Seat seat = seatIn(blaming("plan", plan::checked));
        if (!plan.domain().equals(domain)) {
            throw refusal("the plan is for " + Printable.of(plan.domain()) + ", but this node is for " + domain);
        }
        if (plan.madeAt().isAfter(self.clock.instant().plus(MOST_SKEW))) {
            throw refusal("the plan was made at " + plan.madeAt()
                    + ", which is over five minutes ahead of this node's clock");
        }
        List<String> lost = lostTo(plan);
        gate.inOwnTurn(caller, turn -> {
            NodeState state = self.state();
            if (state.newest.filter(known -> known.plan().equals(plan.id())).isEmpty()) {
                requireFits(plan, seat, state);
                for (Plan later : state.confirmedAfter(plan)) {
                    if (!lost.contains(later.id())) {
                        throw refusal(
                                "this node has confirmed the later plan " + later.id()
                                        + ", which may still be committed; run that one, make a new plan, or withdraw that one at all its nodes if a node has pledged this one");
                    }
                }
                self.store.put(Slots.PLAN, CommitteeJson.write(plan));
                if (!state.values.names().contains(Slots.sealingKey(plan.id()))) {
                    PlanKeys.make(self, plan);
                }
                turn.log(caller.did(
                        "committee.approved",
                        Map.of(
                                "plan",
                                plan.id(),
                                "epoch",
                                plan.lineup().epoch(),
                                "threshold",
                                plan.lineup().threshold(),
                                "nodes",
                                plan.lineup().nodes().stream()
                                        .map(node -> node + " " + node.fingerprint())
                                        .toList())));
            }
            return plan;
        });
        return new Approved(plan.id(), seat.index());
    }

    /**
     * The later plans that need not keep this node from an earlier one. A participant that has pledged the earlier can't
     * have confirmed a later one that all confirm. Another old node's pledge counts once all who answer have withdrawn the later.
     */
    private List<String> lostTo(Plan plan) {
        NodeState state = self.state();
        Map<Seat, Optional<Synced>> heard = new HashMap<>();
        Function<List<Seat>, List<Synced>> ask = nodes -> nodes.stream()
                .filter(node -> !node.signingKey().equals(self.key))
                .flatMap(node -> heard.computeIfAbsent(node, gossip::standing).stream())
                .toList();
        List<Seat> old = state.inForce().map(known -> known.lineup().nodes()).orElse(List.of());
        return state.confirmedAfter(plan).stream()
                .filter(later -> {
                    List<Synced> participants = ask.apply(later.participants());
                    boolean isGivenUp = state.approved
                                    .filter(last -> last.id().equals(later.id()))
                                    .isEmpty()
                            && participants.stream()
                                    .noneMatch(node -> later.id().equals(node.approved()) || isBound(node, later));
                    return Stream.concat(participants.stream(), isGivenUp ? ask.apply(old).stream() : Stream.empty())
                            .anyMatch(node -> isBound(node, plan));
                })
                .map(Plan::id)
                .toList();
    }

    private static boolean isBound(Synced node, Plan plan) {
        return node.plan().equals(plan.id())
                || (node.commit() != null && node.commit().plan().id().equals(plan.id()));
    }

    /**
     * The node then pledges the plan only if it is approved again. It keeps its pending shares, since the others may
     * pledge before their own withdrawals, and the ceremony must then be finished.
     */
    Withdrawn withdraw(Caller caller, Withdraw request) {
        caller.require(Permission.ADMIN, NamePattern.EVERY_NAME);
        return gate.inOwnTurn(caller, turn -> {
            NodeState state = self.state();
            if (Stream.concat(
                            state.newest.map(CommitteeRecord::plan).stream(),
                            state.bound.map(held -> held.plan().id()).stream())
                    .anyMatch(request.plan()::equals)) {
                throw refusal(
                        "this node has pledged or committed the plan, so it is too late to withdraw it; keep all its nodes running, have them approve it again, and run it to its end");
            }
            if (state.approved.filter(plan -> plan.id().equals(request.plan())).isPresent()) {
                self.store.delete(Slots.PLAN);
                turn.log(caller.did("committee.withdrawn", Map.of("plan", request.plan())));
            }
            return new Withdrawn(request.plan());
        });
    }

    boolean isUnderWay() {
        return self.state().approved.isPresent();
    }

    private Seat seatIn(Plan plan) {
        Seat own = new Seat(0, self.url, self.key);
        return plan.participants().stream()
                .filter(node -> node.signingKey().equals(self.key))
                .findAny()
                .orElseThrow(() ->
                        refusal("this node, whose fingerprint is " + own.fingerprint() + ", has no part in the plan"));
    }

    private void requireFits(Plan plan, Seat seat, NodeState state) {
        if (!seat.url().equals(self.url)) {
            throw refusal("the plan has this node at " + seat.url() + ", but its idsig.committee.url is " + self.url);
        }
        requireNoOtherPlan(state, plan);
        if (state.signed.isPresent()
                && !plan.baseRecord().map(SignedRecord::payload).equals(state.signed.map(SignedRecord::payload))) {
            throw refusal("the plan does not start from this node's record, which is of epoch "
                    + state.requireRecord().epoch());
        }
        if (plan.base() != null && plan.dealers().contains(seat.index())) {
            state.requireIssuing();
            if (!state.isHandedOver()) {
                throw NodeState.catchingUp();
            }
        }
    }

    static void requireNoOtherPlan(NodeState state, Plan plan) {
        state.bound
                .map(held -> held.plan().id())
                .filter(id -> !id.equals(plan.id()))
                .ifPresent(id -> {
                    throw refusal("this node has pledged or committed plan " + id
                            + "; have every node approve that one, and run it to its end");
                });
    }

    /** A dealer needs every receiver's key, so nothing is dealt until they have all approved. */
    Prepared prepare(Prepare request) {
        NodeState state = self.state();
        return new Prepared(state.values
                .text(Slots.sealingKey(approved(state, request.plan()).id()))
                .orElseThrow());
    }

    Dealt deal(Deal request) {
        NodeState before = self.state();
        Plan plan = approved(before, request.plan());
        int index = seatIn(plan).index();
        if (!plan.dealers().contains(index)) {
            throw refusal("this node is not among the plan's dealers");
        }
        return new Dealt(before.values.text(Slots.dealing(plan.id())).orElseGet(() -> {
            String dealing =
                    self.keys.sign(DEALING, dealing(plan, index, PlanKeys.read(plan, request.sealingKeys()), before));
            return self.inTurn((turn, state) -> state.values
                    .text(Slots.dealing(approved(state, plan.id()).id()))
                    .orElseGet(() -> {
                        self.store.put(Slots.dealing(plan.id()), dealing);
                        turn.log(Self.did("committee.dealt", Map.of("plan", plan.id())));
                        return dealing;
                    }));
        }));
    }

    private static byte[] dealing(Plan plan, int index, SortedMap<Integer, PlanKeys> keys, NodeState state) {
        Map<String, byte[]> held = new HashMap<>();
        try {
            if (plan.authority() == null) {
                state.requireRecord()
                        .shares()
                        .keySet()
                        .forEach(secret -> held.put(
                                secret,
                                state.values
                                        .use(Slots.share(secret), byte[]::clone)
                                        .orElseThrow()));
            }
            return PlanKeys.withBallotKeys(
                    ceremony(plan)
                            .deal(
                                    index,
                                    held,
                                    node -> Objects.requireNonNull(keys.get(node))
                                            .sealing(),
                                    RANDOM),
                    keys);
        } catch (IllegalArgumentException e) {
            throw refusal("cannot deal: " + e.getMessage());
        } finally {
            held.values().forEach(share -> Arrays.fill(share, (byte) 0));
        }
    }

    Confirmed confirm(Confirm request) {
        NodeState before = self.state();
        Plan plan = approved(before, request.plan());
        int index = seatIn(plan).index();
        Map<Integer, byte[]> dealings = Relayed.signedBy(
                plan.participants().stream()
                        .filter(node -> plan.dealers().contains(node.index()))
                        .toList(),
                plan,
                DEALING,
                "dealing",
                request.dealings());
        Map<Integer, String> hashes = new TreeMap<>();
        dealings.forEach((dealer, bytes) -> hashes.put(dealer, Digest.of(bytes).toHex()));
        return earlier(before, plan, hashes).orElseGet(() -> {
            Ceremony.Outcome outcome = gather(plan, dealings, index, before);
            try {
                String payload = CommitteeJson.write(
                        nextRecord(plan, outcome, PlanKeys.ballotKeys(plan, dealings, before, index)));
                Confirmation body = new Confirmation(
                        plan.id(), hashes, Digest.of(payload.getBytes(UTF_8)).toHex());
                // Other old nodes pledge on the dealers' word, so keys from earlier epochs must not be able to give it.
                NodeKeys keys = plan.base() != null && plan.dealers().contains(index)
                        ? before.ballotKeys().orElseThrow(NodeState::lacksShares)
                        : self.keys;
                Confirmed confirmed = new Confirmed(keys.sign(CONFIRMATION, CommitteeJson.bytes(body)), payload);
                return self.inTurn((turn, state) -> earlier(state, approved(state, plan.id()), hashes)
                        .orElseGet(() -> {
                            outcome.shares()
                                    .forEach((secret, share) ->
                                            self.store.putAndWipe(Slots.pendingShare(plan.id(), secret), share));
                            self.store.put(Slots.confirmed(plan.id()), CommitteeJson.write(confirmed));
                            self.store.put(Slots.confirmedPlan(plan.id()), CommitteeJson.write(plan));
                            self.store.delete(Slots.sealingSecret(plan.id()));
                            turn.log(Self.did("committee.confirmed", Map.of("plan", plan.id())));
                            return confirmed;
                        }));
            } finally {
                outcome.shares().values().forEach(share -> Arrays.fill(share, (byte) 0));
            }
        });
    }

    /** A node confirms one set of dealings for a plan, ever. */
    private static Optional<Confirmed> earlier(NodeState state, Plan plan, Map<Integer, String> hashes) {
        Optional<Confirmed> confirmed = state.confirmed(plan.id());
        confirmed
                .flatMap(own -> Statement.read(CONFIRMATION, own.confirmation()))
                .ifPresent(own -> CommitteeJson.read(own.body(), Confirmation.class, "a confirmation")
                        .dealings()
                        .forEach((dealer, hash) -> {
                            if (!hash.equals(hashes.get(dealer))) {
                                throw refusal("node " + dealer + " has signed two different dealings for this plan");
                            }
                        }));
        return confirmed;
    }

    private static Ceremony.Outcome gather(Plan plan, Map<Integer, byte[]> dealings, int index, NodeState state) {
        Sealing own = state.values
                .use(Slots.sealingSecret(plan.id()), Sealing::importSecret)
                .orElseThrow();
        try {
            Map<Integer, byte[]> bare = new TreeMap<>(dealings);
            bare.replaceAll((dealer, body) -> PlanKeys.withoutBallotKeys(plan, body));
            return ceremony(plan).gather(bare, index, own);
        } catch (IllegalArgumentException e) {
            throw refusal(String.valueOf(e.getMessage()));
        }
    }

    private static Ceremony ceremony(Plan plan) {
        byte[] sid = Relayed.sid(plan);
        Set<Integer> receivers = plan.lineup().nodes().stream().map(Seat::index).collect(Collectors.toSet());
        Optional<CommitteeRecord> base = plan.baseRecord().map(SignedRecord::content);
        Plan.Terms terms = plan.authority();
        return terms == null
                ? Ceremony.resharing(
                        sid,
                        plan.lineup().threshold(),
                        receivers,
                        Set.copyOf(plan.dealers()),
                        base.orElseThrow().shares())
                : Ceremony.making(
                        sid,
                        plan.lineup().threshold(),
                        receivers,
                        new Ceremony.NewAuthority(
                                base.map(before -> before.authorities().size()).orElse(0),
                                plan.domain(),
                                (int) terms.periodSeconds(),
                                (int) terms.graceSeconds()));
    }

    private static CommitteeRecord nextRecord(Plan plan, Ceremony.Outcome outcome, Map<Integer, String> ballotKeys) {
        Optional<CommitteeRecord> base = plan.baseRecord().map(SignedRecord::content);
        Map<String, Map<Integer, byte[]>> shares =
                new TreeMap<>(base.map(CommitteeRecord::shares).orElse(Map.of()));
        shares.putAll(outcome.publicSides());
        Map<Long, Map<Integer, String>> byEpoch =
                new TreeMap<>(base.map(CommitteeRecord::ballotKeys).orElse(Map.of()));
        byEpoch.put(plan.lineup().epoch(), ballotKeys);
        return new CommitteeRecord(
                CommitteeRecord.VERSION,
                plan.domain(),
                base.map(CommitteeRecord::root).orElseGet(() -> Objects.requireNonNull(outcome.root())),
                plan.id(),
                plan.lifetimeSeconds(),
                Stream.concat(base.stream().flatMap(before -> before.lineups().stream()), Stream.of(plan.lineup()))
                        .toList(),
                Stream.concat(
                                base.stream().flatMap(before -> before.authorities().stream()),
                                Stream.ofNullable(outcome.authority()).map(Authority::toBytes))
                        .toList(),
                shares,
                byEpoch);
    }

    /** Every step asks this again in its turn. */
    static Plan approved(NodeState state, String id) {
        Plan last = state.approved
                .filter(plan -> plan.id().equals(id))
                .orElseThrow(
                        () -> refusal(
                                "this plan is not the last that the node's operator has approved, or is withdrawn; see idsig committee approve"));
        requireNoOtherPlan(state, last);
        return last;
    }

    static Problem refusal(String why) {
        return new Problem(ProblemCode.CEREMONY_FAILED, why);
    }
}
