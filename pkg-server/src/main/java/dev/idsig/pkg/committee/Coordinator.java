package dev.idsig.pkg.committee;

import dev.idsig.client.ClientException;
import dev.idsig.client.RootKeys;
import dev.idsig.client.SignedBundle;
import dev.idsig.protocol.Printable;
import dev.idsig.protocol.bundle.BundleJws;
import dev.idsig.protocol.committee.CommitteeJson;
import dev.idsig.protocol.committee.CommitteeMessages.Cosign;
import dev.idsig.protocol.committee.CommitteeMessages.Cosigned;
import dev.idsig.protocol.committee.CommitteeMessages.Envelope;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.protocol.committee.Lineup;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.protocol.committee.SignedRecord;
import dev.idsig.threshold.Frost;
import dev.idsig.threshold.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Starts a signing by the root, and gathers its two rounds from this node and t − 1 others. */
record Coordinator(Self self, Gossip gossip, Epochs epochs, Cosigner cosigner, ExecutorService threads) {
    /** For so long after a node has let a signing down, any other that answers is taken in its place. */
    private static final Duration GRUDGE = Duration.ofMinutes(10);

    /** A signing did not come about. The message says whom it lacked. */
    static final class Unsigned extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unsigned(String why) {
            super(why);
        }
    }

    private record Answer(Peer peer, Optional<Cosigned> reply, String problem) {}

    void signRecord(NodeState state) {
        epochs.adopt(SignedRecord.of(state.commit.orElseThrow().record(), sign(state, null)));
    }

    void signBundle(NodeState state) {
        Instant now = self.clock.instant().truncatedTo(ChronoUnit.SECONDS);
        CommitteeRecord known = state.requireRecord();
        byte[] signature = sign(state, now.getEpochSecond());
        String jws = BundleJws.write(
                state.requireFacts().bundle(now, Duration.ofSeconds(known.lifetimeSeconds())), input -> signature);
        gossip.offer(SignedBundle.verify(jws, RootKeys.fromPem(known.rootPem())));
    }

    private byte[] sign(NodeState state, @Nullable Long issuedAt) {
        long sequence = issuedAt == null ? 0 : state.requireFacts().sequence();
        Payload payload = Payload.of(state, self.key, issuedAt, sequence, self.clock.instant());
        String hash = payload.hash();
        int own = payload.seat().index();
        BiFunction<String, Map<Integer, byte[]>, Cosign> request =
                (to, round) -> new Cosign(Peer.challenge(), to, issuedAt, sequence, hash, round);

        SortedMap<Integer, byte[]> round = new TreeMap<>();
        round.put(own, cosigner.take(request.apply(self.key, Map.of()), self.key));
        List<Answer> signers = firstRound(payload, request);
        signers.forEach(signer ->
                round.put(signer.peer.seat.index(), signer.reply.orElseThrow().value()));

        List<CompletableFuture<Answer>> asked = signers.stream()
                .map(signer -> CompletableFuture.supplyAsync(
                        () -> ask(signer.peer, request.apply(signer.peer.seat.signingKey(), round)), threads))
                .toList();
        SortedMap<Integer, byte[]> parts = new TreeMap<>();
        List<String> problems = new ArrayList<>();
        for (Answer answer : asked.stream().map(CompletableFuture::join).toList()) {
            int index = answer.peer.seat.index();
            byte[] publicSide =
                    payload.committee().publicSide(Secrets.ROOT, index).orElseThrow();
            answer.reply
                    .map(Cosigned::value)
                    .filter(part -> payload.frost().isRight(index, publicSide, part, round))
                    .ifPresentOrElse(part -> parts.put(index, part), () -> {
                        answer.peer.letDownAt = self.clock.instant();
                        if (answer.reply.isPresent()) {
                            answer.peer.blame("has given a wrong share of a signature");
                        } else if (!isOvertaken(answer.peer, state)) {
                            answer.peer.blame("has left a signing after joining it");
                        }
                        problems.add("node " + index + " left the signing: "
                                + (answer.reply.isPresent() ? "its share is wrong" : answer.problem));
                    });
        }
        if (!problems.isEmpty()) {
            throw new Unsigned(String.join("; ", problems));
        }
        parts.put(own, cosigner.take(request.apply(self.key, round), self.key));
        return payload.frost()
                .aggregate(parts, round)
                .orElseThrow(() -> new Unsigned("this node's own share of the root is wrong"));
    }

    /** An honest node leaves a signing when a ceremony has moved on, and then has the commit or the record to show. */
    private boolean isOvertaken(Peer peer, NodeState before) {
        // That node could draw a fetch out for minutes.
        CompletableFuture.runAsync(() -> gossip.fetch(peer, Duration.ofSeconds(1)), threads)
                .completeOnTimeout(null, 2, TimeUnit.SECONDS)
                .join();
        NodeState now = self.state();
        return now.commit.isPresent() != before.commit.isPresent()
                || !now.inForce()
                        .map(CommitteeRecord::epoch)
                        .equals(before.inForce().map(CommitteeRecord::epoch));
    }

    /** Asks all, and waits only until enough have joined against which there is no grudge. */
    private List<Answer> firstRound(Payload payload, BiFunction<String, Map<Integer, byte[]>, Cosign> request) {
        Lineup lineup = payload.committee().lineup();
        int needed = lineup.threshold() - 1;
        CompletionService<Answer> answers = new ExecutorCompletionService<>(threads);
        List<Seat> others = lineup.nodes().stream()
                .filter(node -> !node.equals(payload.seat()))
                .toList();
        others.forEach(node -> {
            var unused = answers.submit(() -> ask(gossip.peer(node), request.apply(node.signingKey(), Map.of())));
        });
        Instant forgiven = self.clock.instant().minus(GRUDGE);
        List<Answer> joined = new ArrayList<>();
        SortedMap<Integer, String> problems = new TreeMap<>();
        for (int i = 0;
                i < others.size()
                        && joined.stream()
                                        .filter(each -> each.peer.letDownAt.isBefore(forgiven))
                                        .count()
                                < needed;
                i++) {
            Answer answer = next(answers);
            if (answer.reply.filter(reply -> Frost.isCommitment(reply.value())).isPresent()) {
                joined.add(answer);
            } else {
                answer.reply.ifPresent(
                        wrong -> answer.peer.blame("has given a commitment that is not two points of the group"));
                problems.put(
                        answer.peer.seat.index(),
                        "node " + answer.peer.seat.index() + ": "
                                + (answer.reply.isPresent() ? "its commitment is wrong" : answer.problem));
            }
        }
        if (joined.size() < needed) {
            throw new Unsigned(
                    "it takes " + lineup.threshold() + " nodes, but " + String.join("; ", problems.values()));
        }
        return joined.stream()
                .sorted(Comparator.comparing(each -> each.peer.letDownAt))
                .limit(needed)
                .toList();
    }

    private static Answer next(CompletionService<Answer> answers) {
        try {
            return answers.take().get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Unsigned("this node is stopping");
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        }
    }

    private Answer ask(Peer peer, Cosign request) {
        try {
            Cosigned reply = peer.ask(
                    "sign",
                    new Envelope(self.keys.sign(Cosigner.ASK, CommitteeJson.bytes(request))),
                    Cosigner.ANSWER,
                    Cosigned.class);
            return new Answer(
                    peer,
                    Optional.of(reply).filter(each -> each.challenge().equals(request.challenge())),
                    "the reply is to another request");
        } catch (ClientException | IllegalArgumentException e) {
            return new Answer(peer, Optional.empty(), Printable.of(String.valueOf(e.getMessage()), 300));
        }
    }
}
