package dev.idsig.pkg.committee;

import dev.idsig.client.Connection;
import dev.idsig.client.PkgClient;
import dev.idsig.client.Retry;
import dev.idsig.client.RootKeys;
import dev.idsig.client.SignedBundle;
import dev.idsig.pkg.node.NodeStore;
import dev.idsig.pkg.seal.Seal;
import dev.idsig.protocol.Printable;
import dev.idsig.protocol.committee.CommitteeJson;
import dev.idsig.protocol.committee.CommitteeMessages;
import dev.idsig.protocol.committee.CommitteeMessages.Envelope;
import dev.idsig.protocol.committee.CommitteeMessages.PeerInfo;
import dev.idsig.protocol.committee.CommitteeMessages.Synced;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.threshold.Statement;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Another node, and what this process has seen of it. */
final class Peer {
    static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final Logger LOG = LoggerFactory.getLogger(Peer.class);

    final Seat seat;

    /** One thread at a time fetches from it. */
    final ReentrantLock fetching = new ReentrantLock();

    /** One of its requests at a time may wait for a fetch, or it could tie up all of the server's threads. */
    final Semaphore waitingRequest = new Semaphore(1);

    private final Connection connection;
    private final Counter faults;
    private final AtomicReference<@Nullable Boolean> answers = new AtomicReference<>();
    private final AtomicReference<@Nullable String> fault = new AtomicReference<>();

    volatile NodeStore.Cursor cursor = NodeStore.Cursor.START;

    /** Its last reply after which this node held all that it had, and the last such while it was not behind itself. */
    volatile @Nullable Synced drained;

    volatile @Nullable Synced drainedSound;

    /** When it last let a signing down after joining it. */
    volatile Instant letDownAt = Instant.EPOCH;

    Peer(Seat seat, MeterRegistry meters) {
        this.seat = seat;
        this.connection = Connection.to(URI.create(seat.url())).attempts(1);
        this.faults = meters.counter("idsig.pkg.committee.faults", "node", Integer.toString(seat.index()));
    }

    static String challenge() {
        return HexFormat.of().formatHex(Seal.random(16));
    }

    /** The reply must be a statement of this kind that the node has signed. The caller checks its challenge. */
    <T> T ask(String route, Object request, String kind, Class<T> reply) {
        String json = new PkgClient(connection.timeout(PATIENCE))
                .call("POST", CommitteeMessages.PATH + "/peers/" + route, CommitteeJson.write(request), Retry.SAFE);
        Statement statement = Statement.read(
                        kind,
                        CommitteeJson.read(json, Envelope.class, "a node's reply")
                                .statement())
                .filter(signed -> signed.signer().equals(seat.signingKey()))
                .orElseThrow(() -> new IllegalArgumentException("the reply is not signed by that node"));
        return CommitteeJson.read(statement.body(), reply, "a node's reply");
    }

    SignedBundle bundle(CommitteeRecord known) {
        return new PkgClient(connection).bundle(RootKeys.fromPem(known.rootPem()));
    }

    void noteAnswer() {
        if (Boolean.FALSE.equals(answers.getAndSet(true))) {
            LOG.info("{} answers again", seat);
        }
    }

    void noteSilence(RuntimeException why) {
        if (!Boolean.FALSE.equals(answers.getAndSet(false))) {
            LOG.warn("Cannot catch up with {}: {}", seat, Printable.of(String.valueOf(why.getMessage()), 500));
        }
    }

    /** {@code what} goes on from "node 3". The log has it once, until the node does something else. */
    void blame(String what) {
        faults.increment();
        if (!what.equals(fault.getAndSet(what))) {
            LOG.error("{} {}", seat, what);
        }
    }

    PeerInfo info() {
        return new PeerInfo(seat.index(), Boolean.TRUE.equals(answers.get()), fault.get());
    }
}
