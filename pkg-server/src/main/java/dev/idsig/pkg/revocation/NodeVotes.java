package dev.idsig.pkg.revocation;

import dev.idsig.Identity;
import dev.idsig.Revocation;
import dev.idsig.pkg.access.Caller;
import dev.idsig.pkg.access.NamePattern;
import dev.idsig.pkg.access.Permission;
import dev.idsig.pkg.fleet.FleetStore;
import dev.idsig.pkg.identities.IdentityStore;
import dev.idsig.pkg.ledger.Turn;
import dev.idsig.pkg.node.Committee;
import dev.idsig.protocol.pkg.RevocationMessages;
import dev.idsig.protocol.pkg.RevocationMessages.Revoked;
import dev.idsig.protocol.pkg.RevocationMessages.RevokedList;
import dev.idsig.threshold.votes.Vote;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** At a node of a committee, a revocation is also a vote. At a single PKG, this changes nothing. */
@Component
record NodeVotes(Optional<Committee> committee, IdentityStore store, FleetStore fleet) {
    /** The generation that a node votes on, if the request names none. */
    Optional<Integer> generationFor(Identity name) {
        return committee.map(node -> node.generationsToRevoke(false)
                .applyAsInt(
                        store.nameHash(name),
                        fleet.generationsInUse(List.of(name)).getOrDefault(name, -1)));
    }

    /** The same for a list, which must be safe to repeat. {@code usual} is what a single PKG would revoke of each name. */
    List<Integer> generationsFor(List<Identity> names, List<Integer> usual) {
        return committee
                .map(node -> node.generationsToRevoke(true))
                .map(rule -> IntStream.range(0, names.size())
                        .mapToObj(i -> rule.applyAsInt(store.nameHash(names.get(i)), usual.get(i)))
                        .toList())
                .orElse(usual);
    }

    /** A name that is revoked here already gets its vote too, since the other nodes may not know. */
    void cast(Turn turn, Caller caller, List<Target> targets, Instant from) {
        committee.ifPresent(node -> node.vote(
                turn,
                targets.stream()
                        .map(target -> vote(target.identity().name(), target.generation(), from))
                        .toList(),
                caller.has(NamePattern.EVERY_NAME, Permission.ADMIN)));
    }

    Optional<String> warnIfLate(Identity name, int generation) {
        return committee
                .map(node -> node.generationOf(store.nameHash(name)))
                .filter(current -> generation < current)
                .map(current ->
                        "the committee had revoked generation %s already; to revoke the keys in use now, name generation %s"
                                .formatted(generation, current));
    }

    Revoked counted(Revoked reply) {
        return committee
                .map(Committee::confer)
                .map(now -> new Revoked(
                        reply.identity(),
                        reply.generation(),
                        reply.nextGeneration(),
                        reply.from(),
                        reply.disabled(),
                        now.sequence(),
                        reply.known(),
                        now.of().apply(vote(reply.identity(), reply.generation(), reply.from())),
                        reply.warnings()))
                .orElse(reply);
    }

    RevokedList counted(RevokedList reply) {
        return committee
                .map(Committee::confer)
                .map(now -> new RevokedList(
                        reply.results().stream()
                                .map(each -> new RevocationMessages.Outcome(
                                        each.identity(),
                                        each.generation(),
                                        each.known(),
                                        each.changed(),
                                        now.of().apply(vote(each.identity(), each.generation(), Instant.EPOCH))))
                                .toList(),
                        now.sequence(),
                        reply.warnings()))
                .orElse(reply);
    }

    private Vote vote(String name, int generation, Instant from) {
        return Vote.revoke(new Revocation(store.nameHash(Identity.of(name)), generation, from));
    }
}
