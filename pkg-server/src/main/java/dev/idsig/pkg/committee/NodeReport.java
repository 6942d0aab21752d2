package dev.idsig.pkg.committee;

import dev.idsig.pkg.database.Database;
import dev.idsig.protocol.committee.CommitteeMessages.NodeInfo;
import dev.idsig.protocol.committee.CommitteeMessages.OpenVote;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.protocol.committee.SignedRecord;
import dev.idsig.server.Problem;
import dev.idsig.threshold.votes.Vote;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.TransactionException;

/** How a node stands, for people, for the health's details and for the metrics. */
public final class NodeReport implements HealthIndicator {
    private static final int OPEN_VOTES_SHOWN = 100;

    private final Self self;
    private final Gossip gossip;
    private final Routine routine;
    private final String domain;

    NodeReport(Self self, Gossip gossip, Routine routine, String domain, MeterRegistry meters) {
        this.self = self;
        this.gossip = gossip;
        this.routine = routine;
        this.domain = domain;
        gauge(
                meters,
                "idsig.pkg.committee.epoch",
                state -> state.inForce().map(CommitteeRecord::epoch).orElse(0L));
        gauge(
                meters,
                "idsig.pkg.committee.threshold",
                state ->
                        state.inForce().map(known -> known.lineup().threshold()).orElse(0));
        gauge(
                meters,
                "idsig.pkg.committee.nodes",
                state -> state.inForce()
                        .map(known -> known.lineup().nodes().size())
                        .orElse(0));
        gauge(
                meters,
                "idsig.pkg.committee.nodes.answering",
                state -> state.inForce().stream()
                        .flatMap(known -> known.lineup().nodes().stream())
                        .filter(node -> node.signingKey().equals(self.key)
                                || gossip.peer(node).info().answers())
                        .count());
        gauge(meters, "idsig.pkg.committee.issuing", state -> problem(state).isEmpty() ? 1 : 0);
        gauge(
                meters,
                "idsig.pkg.committee.votes.open",
                state -> state.openVotes().size());
    }

    private void gauge(MeterRegistry meters, String name, ToLongFunction<NodeState> value) {
        Gauge.builder(name, () -> {
                    try {
                        return value.applyAsLong(self.state());
                    } catch (DataAccessException | TransactionException hasItsOwnLogLines) {
                        return Double.NaN;
                    }
                })
                .register(meters);
    }

    /** Anyone may see this. Like the bundle, it has only the hashes of names. */
    public NodeInfo info() {
        NodeState state = self.state();
        return new NodeInfo(
                self.url,
                domain,
                self.key,
                state.signed.map(SignedRecord::text).orElse(null),
                state.bound.map(held -> held.plan().id()).orElse(null),
                problem(state).orElse(null),
                state.floorInfo().orElse(null),
                state.openVotes().size(),
                state.openVotes().stream()
                        .limit(OPEN_VOTES_SHOWN)
                        .map(vote -> describe(state, vote))
                        .toList(),
                gossip.peers(state).stream().map(Peer::info).toList());
    }

    private static OpenVote describe(NodeState state, Vote vote) {
        Set<String> voters = state.requireFacts().voters(vote);
        return new OpenVote(
                vote.kind().name().toLowerCase(Locale.ROOT),
                vote.subject(),
                vote.generation(),
                state.requireRecord().lineup().nodes().stream()
                        .filter(node -> voters.contains(node.signingKey()))
                        .map(Seat::index)
                        .toList());
    }

    private static Optional<String> problem(NodeState state) {
        try {
            state.requireIssuing();
            return Optional.empty();
        } catch (Problem refusal) {
            return Optional.ofNullable(refusal.getBody().getDetail());
        }
    }

    /** It stays UP, since a node that can't issue must still be reached by the others, and may have a bundle to serve. */
    @Override
    public Health health() {
        Health.Builder health = Health.up();
        try {
            problem(self.state()).ifPresent(why -> health.withDetail("problem", why));
        } catch (DataAccessException | TransactionException e) {
            health.withDetail("problem", Database.causeOf(e));
        }
        routine.whyUnsigned().ifPresent(why -> health.withDetail("unsigned", why));
        return health.build();
    }
}
