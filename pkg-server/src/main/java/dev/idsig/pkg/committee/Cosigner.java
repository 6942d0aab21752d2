package dev.idsig.pkg.committee;

import static dev.idsig.protocol.BadFieldException.blaming;

import dev.idsig.protocol.BadFieldException;
import dev.idsig.protocol.committee.CommitteeJson;
import dev.idsig.protocol.committee.CommitteeMessages.Cosign;
import dev.idsig.protocol.committee.CommitteeMessages.Cosigned;
import dev.idsig.protocol.committee.CommitteeMessages.Envelope;
import dev.idsig.protocol.committee.Lineup;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.server.Problem;
import dev.idsig.threshold.Frost;
import dev.idsig.threshold.Nonces;
import dev.idsig.threshold.Statement;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.http.HttpStatus;

/**
 * A node's part in a signing that any node has started. It builds the payload itself, and signs only if the caller's is
 * the same. It takes from the caller only the time and the sequence, each within bounds. It keeps nothing but the nonces
 * and each caller's last payload, so a signing that is abandoned holds up no other.
 */
final class Cosigner {
    static final String ASK = "COSIGN";
    static final String ANSWER = "COSIGNED";

    private static final long MOST_SKEW_SECONDS = 300;

    private final Self self;
    private final Gossip gossip;
    private final Nonces nonces;

    /** By caller. Votes that arrive between the rounds must not undo a signing. */
    private final Map<String, Payload> begun = new ConcurrentHashMap<>();

    Cosigner(Self self, Gossip gossip, Nonces nonces) {
        this.self = self;
        this.gossip = gossip;
        this.nonces = nonces;
    }

    Envelope answer(Envelope envelope) {
        Statement statement = Statement.read(ASK, envelope.statement())
                .orElseThrow(() -> new BadFieldException("statement", "is not signed"));
        Seat caller = self.state().peers().stream()
                .filter(node -> node.signingKey().equals(statement.signer()))
                .findAny()
                .orElseThrow(() ->
                        new Problem(HttpStatus.CONFLICT, "the statement is not signed by a node that this one knows"));
        Cosign request =
                blaming("statement", () -> CommitteeJson.read(statement.body(), Cosign.class, "a request to sign"));
        Long issuedAt = request.issuedAt();
        long now = self.clock.instant().getEpochSecond();
        if (!request.to().equals(self.key)
                || (issuedAt != null && (issuedAt < now - MOST_SKEW_SECONDS || issuedAt > now + MOST_SKEW_SECONDS))) {
            throw new Problem(
                    HttpStatus.CONFLICT,
                    "the request is for another node, or its time is over five minutes from this node's clock");
        }
        Peer peer = gossip.peer(caller);
        // The caller may have votes or confirmations that this node lacks.
        if (request.round().isEmpty() && !agrees(request) && peer.waitingRequest.tryAcquire()) {
            try {
                gossip.fetch(peer, Peer.PATIENCE.dividedBy(2));
            } finally {
                peer.waitingRequest.release();
            }
        }
        byte[] value = take(request, caller.signingKey());
        return new Envelope(self.keys.sign(ANSWER, CommitteeJson.bytes(new Cosigned(request.challenge(), value))));
    }

    private boolean agrees(Cosign request) {
        Instant now = self.clock.instant();
        try {
            return Payload.of(self.state(), self.key, request.issuedAt(), request.sequence(), now)
                    .hash()
                    .equals(request.hash());
        } catch (Problem notYet) {
            return false;
        }
    }

    /** Gives a commitment in the first round, and this node's part of the signature in the second. */
    byte[] take(Cosign request, String caller) {
        Instant now = self.clock.instant();
        NodeState state = self.state();
        Payload payload = Optional.ofNullable(request.round().isEmpty() ? null : begun.get(caller))
                .filter(kept -> kept.hash().equals(request.hash()) && kept.holdsIn(state))
                .orElseGet(() -> Payload.of(state, self.key, request.issuedAt(), request.sequence(), now));
        if (!payload.hash().equals(request.hash())) {
            throw new Problem(
                    HttpStatus.CONFLICT,
                    "node " + payload.seat().index() + " builds another payload from the votes that it holds");
        }
        Frost frost = payload.frost();
        if (request.round().isEmpty()) {
            begun.put(caller, payload);
            return state.values
                    .use(payload.share(), share -> frost.commit(share, nonces, caller))
                    .orElseThrow();
        }
        Lineup lineup = payload.committee().lineup();
        SortedMap<Integer, byte[]> round = ShareIssuer.checkedRound(request.round(), lineup);
        return blaming(
                        "round",
                        () -> state.values
                                .use(
                                        payload.share(),
                                        share -> frost.sign(payload.seat().index(), share, nonces, caller, round))
                                .orElseThrow())
                .orElseThrow(ShareIssuer::noNonces);
    }
}
