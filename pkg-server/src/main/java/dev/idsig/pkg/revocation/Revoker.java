package dev.idsig.pkg.revocation;

import static dev.idsig.Revocation.LAST_GENERATION;

import dev.idsig.Identity;
import dev.idsig.Revocation;
import dev.idsig.pkg.access.Caller;
import dev.idsig.pkg.access.CredentialStore;
import dev.idsig.pkg.access.NamePattern;
import dev.idsig.pkg.access.Permission;
import dev.idsig.pkg.api.Values;
import dev.idsig.pkg.approvals.Approvable;
import dev.idsig.pkg.approvals.Approval;
import dev.idsig.pkg.approvals.Clearance;
import dev.idsig.pkg.approvals.Clearance.Proposal;
import dev.idsig.pkg.approvals.TwoPeople;
import dev.idsig.pkg.audit.AuditTrail;
import dev.idsig.pkg.fleet.FleetStore;
import dev.idsig.pkg.identities.IdentityStore;
import dev.idsig.pkg.identities.Standing;
import dev.idsig.pkg.ledger.Turn;
import dev.idsig.protocol.BadFieldException;
import dev.idsig.protocol.Printable;
import dev.idsig.protocol.ProblemCode;
import dev.idsig.protocol.pkg.RevocationMessages.Outcome;
import dev.idsig.protocol.pkg.RevocationMessages.PastRevocation;
import dev.idsig.protocol.pkg.RevocationMessages.Revoke;
import dev.idsig.protocol.pkg.RevocationMessages.RevokeList;
import dev.idsig.protocol.pkg.RevocationMessages.Revoked;
import dev.idsig.protocol.pkg.RevocationMessages.RevokedList;
import dev.idsig.server.Problem;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/** Revokes names' keys. A name that the PKG has never seen can be revoked too, ahead of its enrolment. */
@Service
public record Revoker(
        TwoPeople twoPeople,
        IdentityStore store,
        CredentialStore credentials,
        FleetStore fleet,
        Identities identities,
        AuditTrail audit,
        NodeVotes votes)
        implements Approvable {
    private static final Logger LOG = LoggerFactory.getLogger(Revoker.class);
    private static final String ONE = "revoke";
    private static final String LIST = "revoke-list";

    /** What a request says of all its names. */
    private record Terms(
            Instant from, boolean disable, @Nullable String reason) {
        static Terms of(Turn turn, @Nullable Instant from, @Nullable Boolean disable, @Nullable String reason) {
            return new Terms(
                    Values.from(Objects.requireNonNullElse(from, turn.now()), turn.now()),
                    Boolean.TRUE.equals(disable),
                    Values.label("reason", reason).orElse(null));
        }
    }

    /** A list as it waits for a second person: the names that it changes, each with the generation to revoke. */
    record PinnedList(
            List<String> names,
            List<Integer> generations,
            @Nullable Instant from,
            boolean disable,
            @Nullable String reason) {}

    public Revoked revoke(Caller caller, Revoke request) {
        return votes.counted(revoke(caller, request, twoPeople));
    }

    private Revoked revoke(Caller caller, Revoke request, Clearance clearance) {
        Identity identity = Values.identity("identity", request.identity());
        Optional<Integer> wanted = Optional.ofNullable(request.generation()).map(Revoker::generation);
        caller.require(Permission.REVOKE, NamePattern.exactly(identity));
        Optional<String> unknown = identities.whyUnknown(caller, identity);
        if (unknown.isPresent() && Boolean.TRUE.equals(request.requireKnown())) {
            throw new Problem(ProblemCode.UNKNOWN_NAME, "nothing was revoked, since " + unknown.get())
                    .blaming("identity");
        }
        return clearance.inTurn(caller, (turn, clear) -> {
            Terms terms = Terms.of(turn, request.from(), request.disable(), request.reason());
            Standing standing = store.standing(identity);
            int generation = wanted.or(() -> votes.generationFor(identity))
                    .orElse(Math.min(standing.generation(), LAST_GENERATION));
            Optional<String> late = votes.warnIfLate(identity, generation);
            Target target = new Target(
                    identity, standing, store.histories(List.of(identity)).apply(identity), generation);
            // With its generation, a request that is approved later spares a device that was enrolled meanwhile.
            Revoke pinned =
                    new Revoke(identity.name(), (long) generation, request.from(), terms.disable, terms.reason, null);
            String what = "'" + Printable.of(identity.name()) + "' up to generation " + generation;
            clear.accept(propose(turn, ONE, pinned, what, List.of(target), terms));
            apply(turn, caller, List.of(target), terms);
            votes.cast(turn, caller, List.of(target), terms.from);

            unknown.ifPresent(
                    why -> LOG.warn("{} revokes a name that may be mistyped: {}", Printable.of(caller.actor()), why));
            Standing after = store.standing(identity);
            return new Revoked(
                    identity.name(),
                    generation,
                    after.generation(),
                    holdingFrom(target, terms),
                    !after.getsKeys(),
                    turn.sequence(),
                    unknown.isEmpty(),
                    null,
                    Stream.of(unknown, late, audit.warnIfBeforeFirstStart(request.from()))
                            .flatMap(Optional::stream)
                            .toList());
        });
    }

    /**
     * Revokes all the names in one turn, and so in one new bundle. It is safe to repeat: a name that has had no token,
     * key or API key of its own since its last revocation stays in its generation.
     */
    public RevokedList revokeAll(Caller caller, RevokeList request) {
        List<Identity> listed = Values.list("names", request.names(), name -> Values.identity("names", name));
        List<Identity> names = listed.stream().distinct().toList();
        names.forEach(name -> caller.require(Permission.REVOKE, NamePattern.exactly(name)));
        RevokedList reply = twoPeople.inTurn(caller, (turn, clear) -> {
            Terms terms = Terms.of(turn, request.from(), request.disable(), request.reason());
            Map<Identity, Integer> inUse = fleet.generationsInUse(names);
            List<Identity> unknown =
                    names.stream().filter(name -> !inUse.containsKey(name)).toList();
            if (!unknown.isEmpty() && Boolean.TRUE.equals(request.requireKnown())) {
                throw new Problem(ProblemCode.UNKNOWN_NAME, "nothing was revoked, since " + whyUnknown(unknown))
                        .blaming("names[" + listed.indexOf(unknown.get(0)) + "]");
            }
            Function<Identity, Standing> standings = store.standings(names);
            List<Target> targets = targets(
                    names, standings, votes.generationsFor(names, generationsToRevoke(names, standings, inUse)));
            List<Target> changed = targets.stream()
                    .filter(target -> target.isChangedBy(terms.from, terms.disable))
                    .toList();
            List<String> warnings = new ArrayList<>(unknown.isEmpty() ? List.of() : List.of(whyUnknown(unknown)));
            if (!Boolean.TRUE.equals(request.dryRun()) && !changed.isEmpty()) {
                String what = (changed.size() == 1 ? "'" : changed.size() + " names, the first '")
                        + Printable.of(changed.get(0).identity().name()) + "'";
                PinnedList pinned = new PinnedList(
                        changed.stream().map(target -> target.identity().name()).toList(),
                        changed.stream().map(Target::generation).toList(),
                        request.from(),
                        terms.disable,
                        terms.reason);
                clear.accept(propose(turn, LIST, pinned, what, changed, terms));
                apply(turn, caller, changed, terms);
            }
            if (!Boolean.TRUE.equals(request.dryRun())) {
                votes.cast(turn, caller, targets, terms.from);
            }
            audit.warnIfBeforeFirstStart(request.from()).ifPresent(warnings::add);
            return new RevokedList(
                    targets.stream()
                            .map(target -> new Outcome(
                                    target.identity().name(),
                                    target.generation(),
                                    inUse.containsKey(target.identity()),
                                    target.isChangedBy(terms.from, terms.disable),
                                    null))
                            .toList(),
                    turn.sequence(),
                    warnings);
        });
        return votes.counted(reply);
    }

    private void revokePinned(Caller approver, PinnedList list, Clearance clearance) {
        List<Identity> names = list.names.stream().map(Identity::of).toList();
        clearance.inTurn(approver, (turn, approved) -> {
            Terms terms = Terms.of(turn, list.from, list.disable, list.reason);
            List<Target> targets = targets(names, store.standings(names), list.generations);
            List<Target> changed = targets.stream()
                    .filter(target -> target.isChangedBy(terms.from, terms.disable))
                    .toList();
            apply(turn, approver, changed, terms);
            votes.cast(turn, approver, targets, terms.from);
            return changed;
        });
    }

    private List<Integer> generationsToRevoke(
            List<Identity> names, Function<Identity, Standing> standings, Map<Identity, Integer> inUse) {
        Set<Identity> unused = names.stream()
                .filter(name ->
                        inUse.getOrDefault(name, 0) < standings.apply(name).generation())
                .collect(Collectors.toCollection(HashSet::new));
        // An API key that was made for the name since its last revocation could still fetch a key.
        credentials
                .apiKeysOf(List.copyOf(unused))
                .forEach(key -> key.owner()
                        .filter(name -> !key.predates(standings.apply(name)))
                        .ifPresent(unused::remove));
        return names.stream()
                .map(name -> Math.max(
                        inUse.getOrDefault(name, 0),
                        standings.apply(name).generation() - (unused.contains(name) ? 1 : 0)))
                .map(generation -> Math.min(generation, LAST_GENERATION))
                .toList();
    }

    private List<Target> targets(
            List<Identity> names, Function<Identity, Standing> standings, List<Integer> generations) {
        Function<Identity, List<PastRevocation>> histories = store.histories(names);
        return IntStream.range(0, names.size())
                .mapToObj(i -> {
                    Identity name = names.get(i);
                    return new Target(name, standings.apply(name), histories.apply(name), generations.get(i));
                })
                .toList();
    }

    private static String whyUnknown(List<Identity> names) {
        return "some names were never enrolled, issued a key or signed for: %s in all, the first '%s'"
                .formatted(names.size(), Printable.of(names.get(0).name()));
    }

    private static Proposal propose(
            Turn turn, String action, Object request, String what, List<Target> targets, Terms terms) {
        boolean isBackdated =
                terms.from.isBefore(turn.now().minus(Duration.ofDays(1)).truncatedTo(ChronoUnit.SECONDS))
                        && targets.stream().anyMatch(target -> target.isTightenedBy(terms.from));
        List<String> why = new ArrayList<>();
        if (isBackdated) {
            why.add("is dated back to " + terms.from);
        }
        if (targets.stream().anyMatch(Target::skipsGenerations)) {
            why.add("skips generations");
        }
        return new Proposal(
                action,
                request,
                (terms.disable ? "revoke and disable " : "revoke ") + what,
                why.isEmpty() ? Optional.empty() : Optional.of(String.join(" and ", why)),
                (int) targets.stream()
                        .filter(target -> target.isChangedBy(terms.from, terms.disable))
                        .count());
    }

    private void apply(Turn turn, Caller caller, List<Target> targets, Terms terms) {
        List<Target> tightened = targets.stream()
                .filter(target -> target.isTightenedBy(terms.from))
                .toList();
        long added = tightened.stream().filter(Target::isNewEntry).count();
        if (added > 0) {
            requireRoom(caller, added);
        }
        if (!tightened.isEmpty()) {
            store.revoke(
                    turn,
                    tightened.stream()
                            .map(target ->
                                    new Revocation(store.nameHash(target.identity()), target.generation(), terms.from))
                            .toList(),
                    terms.reason);
        }
        if (terms.disable) {
            store.setDisabled(targets.stream().map(Target::identity).toList(), true);
        }
        for (Target target : targets) {
            Map<String, ?> details = Map.of(
                    "generation", target.generation(),
                    "from", holdingFrom(target, terms),
                    "disable", terms.disable,
                    "reason", Objects.requireNonNullElse(terms.reason, ""));
            turn.log(caller.did("identity.revoked", details).about(target.identity()));
        }
    }

    /** The time that holds for the generation afterwards. */
    private static Instant holdingFrom(Target target, Terms terms) {
        return target.revokedFrom().filter(terms.from::isAfter).orElse(terms.from);
    }

    @Override
    public Set<String> actions() {
        return Set.of(ONE, LIST);
    }

    @Override
    public boolean mayRequest(Caller caller, Approval approval) {
        List<String> names = approval.action().equals(ONE)
                ? List.of(approval.request(Revoke.class).identity())
                : approval.request(PinnedList.class).names();
        return names.stream().allMatch(name -> caller.has(NamePattern.exactly(Identity.of(name)), Permission.REVOKE));
    }

    @Override
    public void carryOut(Caller approver, Approval approval, Clearance clearance) {
        if (approval.action().equals(ONE)) {
            revoke(approver, approval.request(Revoke.class), clearance);
        } else {
            revokePinned(approver, approval.request(PinnedList.class), clearance);
        }
    }

    /**
     * None can ever be dropped, so a bundle too long to fetch would stop every verifier for good. Half of it is kept for
     * administrators, or the narrowest key could end revocation for the whole domain.
     */
    private void requireRoom(Caller caller, long added) {
        long held = store.countRevocations();
        if (held + added > IdentityStore.MOST_REVOCATIONS) {
            throw new Problem(
                    ProblemCode.BUNDLE_FULL,
                    "the trust bundle is full, at %s revocations; delete the name's credentials, and its keys end with their period"
                            .formatted(held));
        }
        if (held + added > IdentityStore.MOST_REVOCATIONS / 2
                && !caller.has(NamePattern.EVERY_NAME, Permission.ADMIN)) {
            throw new Problem(
                    ProblemCode.BUNDLE_FULL,
                    "the trust bundle has %s revocations, so only an admin of every name, *, may add to it"
                            .formatted(held));
        }
    }

    private static int generation(long number) {
        if (number < 0 || number > LAST_GENERATION) {
            throw new BadFieldException("generation", "must be 0 to " + LAST_GENERATION);
        }
        return (int) number;
    }
}
