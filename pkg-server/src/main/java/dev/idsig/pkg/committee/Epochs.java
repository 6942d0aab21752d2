package dev.idsig.pkg.committee;

import static dev.idsig.pkg.committee.Ceremonies.refusal;
import static dev.idsig.protocol.BadFieldException.blaming;

import dev.idsig.pkg.node.NodeStore;
import dev.idsig.protocol.committee.CommitteeJson;
import dev.idsig.protocol.committee.CommitteeMessages.Commit;
import dev.idsig.protocol.committee.CommitteeMessages.Committed;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.protocol.committee.Lineup;
import dev.idsig.protocol.committee.Plan;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.protocol.committee.SignedRecord;
import dev.idsig.threshold.Secrets;
import dev.idsig.threshold.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How a node passes from one epoch to the next.
 *
 * <p>Given equal confirmations from all, an old node <i>pledges</i> the plan, and then takes no other. The pledges of t
 * old nodes decide it, so no epoch can have two records. Any node that sees those <i>commits</i> it, whatever it has
 * pledged, and signs no more bundles in the old epoch. So bundles stop only for a plan that the honest nodes can finish
 * alone. The signed record puts the new shares in force, and only then are the old ones destroyed.
 */
record Epochs(Self self) {
    private static final Logger LOG = LoggerFactory.getLogger(Epochs.class);

    private static final String PLEDGE = "PLEDGE";

    /** What there is to store of a plan. */
    private record Step(String slot, Commit commit) {}

    /** Takes confirmations and pledges, from the relay or from another node. */
    Committed commit(Commit offered) {
        Plan plan = blaming("plan", offered.plan()::checked);
        if (nextStep(self.state(), plan, offered).isPresent()) {
            Relayed.requireAgreement(plan, offered);
            self.change((turn, state) -> nextStep(state, plan, offered).ifPresent(step -> {
                self.store.put(step.slot, CommitteeJson.write(step.commit));
                if (!state.values.names().contains(step.slot)) {
                    turn.log(Self.did(
                            step.slot.equals(Slots.COMMIT) ? "committee.committed" : "committee.pledged",
                            Map.of("plan", plan.id())));
                }
            }));
        }
        return new Committed(plan.id());
    }

    private Optional<Step> nextStep(NodeState state, Plan plan, Commit offered) {
        if (state.newest.filter(known -> known.plan().equals(plan.id())).isPresent()) {
            return Optional.empty();
        }
        if (state.commit.isPresent()) {
            throw refusal("this node has committed another plan, "
                    + state.commit.get().plan().id());
        }
        if (!startsFromOwnRecord(state, plan)
                && (state.signed.isPresent() || state.confirmed(plan.id()).isEmpty())) {
            throw refusal("this node has not confirmed the plan, and it does not start from this node's record");
        }
        Optional<CommitteeRecord> base = plan.baseRecord().map(SignedRecord::content);
        if (base.isEmpty()) {
            requireConfirmed(state, plan, offered);
            return Optional.of(new Step(Slots.COMMIT, Commit.of(plan, offered.record(), offered.confirmations())));
        }
        Lineup old = base.get().lineup();
        Map<Seat, String> held = state.bound
                .filter(own -> own.plan().id().equals(plan.id()))
                .map(own -> pledges(own, base.get()))
                .orElse(Map.of());
        Map<Seat, String> pledges = new HashMap<>(pledges(offered, base.get()));
        pledges.putAll(held);
        Optional<Seat> seat = old.withKey(self.key);
        if (pledges.size() < old.threshold()) {
            if (seat.isEmpty() || (!held.isEmpty() && pledges.size() == held.size())) {
                return Optional.empty();
            }
            Ceremonies.requireNoOtherPlan(state, plan);
            if (!pledges.containsKey(seat.get())) {
                requireMayPledge(state, plan, offered, pledges.keySet());
                pledges.put(
                        seat.get(),
                        state.ballotKeys().orElseThrow(NodeState::lacksShares).sign(PLEDGE, Relayed.sid(plan)));
            }
        }
        return Optional.of(new Step(
                pledges.size() < old.threshold() ? Slots.PLEDGE : Slots.COMMIT,
                new Commit(plan, offered.record(), offered.confirmations(), List.copyOf(pledges.values()))));
    }

    /** Those that the old nodes have signed for this plan. They take ballot keys, since they too can stop bundles. */
    private static Map<Seat, String> pledges(Commit commit, CommitteeRecord base) {
        byte[] sid = Relayed.sid(commit.plan());
        Map<Seat, String> pledges = new HashMap<>();
        Stream.ofNullable(commit.pledges())
                .flatMap(List::stream)
                .limit(base.lineup().nodes().size())
                .forEach(text -> Statement.read(PLEDGE, text)
                        .filter(pledge -> Arrays.equals(pledge.body(), sid))
                        .flatMap(pledge -> base.voter(base.epoch(), pledge.signer()))
                        .ifPresent(node -> pledges.put(node, text)));
        return pledges;
    }

    private void requireMayPledge(NodeState state, Plan plan, Commit offered, Set<Seat> pledged) {
        if (!state.isBehind()
                && plan.participants().stream()
                        .anyMatch(node -> node.signingKey().equals(self.key))) {
            requireConfirmed(state, plan, offered);
        } else if (!state.confirmedAfter(plan).isEmpty()) {
            throw refusal("this node has confirmed a later plan");
        } else if (pledged.stream().map(Seat::index).noneMatch(plan.dealers()::contains)) {
            // Its own operator has approved nothing, and the dealers' may have withdrawn the plan.
            throw refusal("this node pledges that plan only once it hears from a dealer that has");
        }
    }

    private static void requireConfirmed(NodeState state, Plan plan, Commit offered) {
        if (state.confirmed(Ceremonies.approved(state, plan.id()).id())
                .filter(own -> own.record().equals(offered.record()))
                .isEmpty()) {
            throw refusal("this node has not confirmed that record");
        }
    }

    private static boolean startsFromOwnRecord(NodeState state, Plan plan) {
        return state.signed.isPresent()
                && plan.baseRecord().map(SignedRecord::payload).equals(state.signed.map(SignedRecord::payload));
    }

    /** Follows a record to a higher epoch under the root that this node knows, and passes over any other. */
    void adopt(SignedRecord offered) {
        if (!follows(self.state(), offered)) {
            return;
        }
        CommitteeRecord next = offered.content();
        boolean isAdopted = self.inTurn((turn, state) -> {
            if (!follows(state, offered)) {
                return false;
            }
            Optional<Seat> seat = next.lineup().withKey(self.key);
            Map<String, byte[]> shares = new HashMap<>();
            seat.ifPresent(own -> next.shares()
                    .keySet()
                    .forEach(secret ->
                            share(state, next, secret, own.index()).ifPresent(share -> shares.put(secret, share))));
            state.values.names().stream()
                    .filter(name -> Slots.isOfCeremony(name)
                            || name.startsWith(Slots.share(""))
                            || name.equals(Slots.BALLOT_KEY))
                    .forEach(self.store::delete);
            shares.forEach((secret, share) -> self.store.putAndWipe(Slots.share(secret), share));
            seat.flatMap(own -> state.values.use(Slots.pendingBallotKey(next.plan()), byte[]::clone))
                    .ifPresent(seed -> self.store.putAndWipe(Slots.BALLOT_KEY, seed));
            self.store.put(NodeStore.RECORD, offered.text());
            if (seat.isEmpty() && next.hasEverSeated(self.key)) {
                // Nobody should speak for it in a handover. A PKG is a node by having a key, so another takes its
                // place.
                self.store.makeKeys();
            }
            turn.log(Self.did(
                    "committee.epoch-began",
                    Map.of(
                            "plan",
                            next.plan(),
                            "epoch",
                            next.epoch(),
                            "member",
                            seat.isPresent(),
                            "shares",
                            shares.size())));
            return true;
        });
        if (isAdopted) {
            LOG.info(
                    "The committee is in epoch {}: {} of {}",
                    next.epoch(),
                    next.lineup().threshold(),
                    next.lineup().nodes());
            self.eraseOldRows();
        }
    }

    private static boolean follows(NodeState state, SignedRecord offered) {
        if (state.signed.isPresent()) {
            return offered.follows(state.signed.get());
        }
        return state.newest
                .or(() -> state.approved
                        .flatMap(plan -> state.confirmed(plan.id()))
                        .map(own -> CommitteeRecord.read(own.record())))
                .filter(expected -> offered.content().hasRootOf(expected)
                        && offered.content().epoch() >= expected.epoch())
                .isPresent();
    }

    /** Whichever share has the record's public side: a pending one, or one that a rotation leaves as it is. */
    private static Optional<byte[]> share(NodeState state, CommitteeRecord next, String secret, int index) {
        return state.values.names().stream()
                .filter(name -> name.endsWith(Slots.share(secret)))
                .filter(name -> state.values
                        .use(
                                name,
                                share -> Secrets.isShare(
                                        secret,
                                        share,
                                        next.publicSide(secret, index).orElseThrow()))
                        .orElseThrow())
                .findAny()
                .flatMap(name -> state.values.use(name, byte[]::clone));
    }
}
