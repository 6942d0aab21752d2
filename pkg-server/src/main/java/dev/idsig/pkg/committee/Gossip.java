package dev.idsig.pkg.committee;

import dev.idsig.client.ClientException;
import dev.idsig.client.SignedBundle;
import dev.idsig.pkg.node.NodeStore;
import dev.idsig.protocol.committee.CommitteeJson;
import dev.idsig.protocol.committee.CommitteeMessages.BundleInfo;
import dev.idsig.protocol.committee.CommitteeMessages.Commit;
import dev.idsig.protocol.committee.CommitteeMessages.Envelope;
import dev.idsig.protocol.committee.CommitteeMessages.Sync;
import dev.idsig.protocol.committee.CommitteeMessages.Synced;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.protocol.committee.Plan;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.protocol.committee.SignedRecord;
import dev.idsig.server.Problem;
import dev.idsig.threshold.Misconduct;
import dev.idsig.threshold.votes.Facts;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Nodes fetch from each other what they lack: a newer record, a ceremony's confirmations, ballots and the newest bundle.
 * Each of those is signed, so a node can withhold but not invent. A reply is signed too, and names the request's
 * challenge, so an old one can't make a restored node think that it has caught up.
 */
final class Gossip {
    private static final String SYNCED = "SYNCED";
    private static final Logger LOG = LoggerFactory.getLogger(Gossip.class);

    /** A node that has more than this is read on at the next turn. */
    private static final int PAGES_A_TURN = 20;

    private final Self self;
    private final Epochs epochs;
    private final BallotBox box;
    private final MeterRegistry meters;
    private final Truce truce = new Truce();
    private final Map<Seat, Peer> peers = new ConcurrentHashMap<>();

    Gossip(Self self, Epochs epochs, BallotBox box, MeterRegistry meters) {
        this.self = self;
        this.epochs = epochs;
        this.box = box;
        this.meters = meters;
    }

    List<Peer> peers(NodeState state) {
        return state.peers().stream().map(this::peer).toList();
    }

    Peer peer(Seat seat) {
        return peers.computeIfAbsent(seat, unused -> new Peer(seat, meters));
    }

    /** The state is read before the ballots, so they include all that it had when it stopped signing for an epoch. */
    Envelope answer(Sync request) {
        NodeState state = self.state();
        NodeStore.Cursor asked = new NodeStore.Cursor(request.after(), request.chain());
        NodeStore.Cursor start = self.store.passesThrough(asked) ? asked : NodeStore.Cursor.START;
        NodeStore.Page page = self.store.ballotsAfter(start);
        Synced reply = new Synced(
                request.challenge(),
                state.newest.map(CommitteeRecord::epoch).orElse(0L),
                state.newest.map(CommitteeRecord::plan).orElse(""),
                state.isBehind(),
                // Without a signed record it serves no bundle, and so can't hand everything on.
                state.signed.isPresent() && state.isHandedOver(),
                state.approved.map(Plan::id).orElse(null),
                state.signed
                        .filter(own -> own.content().epoch() > request.epoch())
                        .map(SignedRecord::text)
                        .orElse(null),
                state.bound
                        .filter(own -> request.committed() == null
                                && own.plan().lineup().epoch() > request.epoch())
                        .orElse(null),
                state.signed.flatMap(unused -> state.floorInfo()).orElse(null),
                page.ballots(),
                page.end().place(),
                page.end().chain(),
                page.hasMore());
        return new Envelope(self.keys.sign(SYNCED, CommitteeJson.bytes(reply)));
    }

    /** Fetches from a node, unless another thread is still doing so after this long. It keeps a failure to itself. */
    void fetch(Peer peer, Duration wait) {
        try {
            if (!peer.fetching.tryLock(wait.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        }
        try {
            int pages = 1;
            while (fetchPage(peer) && pages < PAGES_A_TURN) {
                pages++;
            }
            peer.noteAnswer();
        } catch (Misconduct e) {
            peer.blame(String.valueOf(e.getMessage()).replaceFirst("node \\d+ ", ""));
        } catch (ClientException | IllegalArgumentException e) {
            peer.noteSilence(e);
        } finally {
            peer.fetching.unlock();
        }
    }

    /** What that node says of itself now, if it answers. */
    Optional<Synced> standing(Seat node) {
        try {
            return Optional.of(ask(peer(node), self.state()));
        } catch (ClientException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static Synced ask(Peer peer, NodeState state) {
        Sync request = new Sync(
                Peer.challenge(),
                state.inForce().map(CommitteeRecord::epoch).orElse(0L),
                state.commit.map(own -> own.plan().id()).orElse(null),
                peer.cursor.place(),
                peer.cursor.chain());
        Synced reply = peer.ask("sync", request, SYNCED, Synced.class);
        if (!reply.challenge().equals(request.challenge())) {
            throw new IllegalArgumentException("the reply is to another request");
        }
        return reply;
    }

    /** Returns whether there is more. */
    private boolean fetchPage(Peer peer) {
        NodeState before = self.state();
        Synced reply = ask(peer, before);
        if (!NodeStore.Page.fits(reply.ballots())) {
            throw new Misconduct(peer.seat.index(), "has sent more ballots than a page holds");
        }
        Optional.ofNullable(reply.record()).map(SignedRecord::parse).ifPresent(epochs::adopt);
        Optional.ofNullable(reply.commit()).ifPresent(this::commitIfItMay);

        NodeState state = self.state();
        // A node that has only confirmed knows no voters yet.
        if (state.newest.isEmpty()) {
            return false;
        }
        if (truce.shuns(peer.seat, state, self.clock.instant())) {
            takeBundle(peer, reply, state);
            return false;
        }
        box.take(reply.ballots(), peer.seat, state.newest.get())
                .forEach((key, fault) -> state.peers().stream()
                        .filter(node -> node.signingKey().equals(key))
                        .forEach(node -> peer(node).blame(fault)));
        peer.cursor = new NodeStore.Cursor(reply.after(), reply.chain());
        takeBundle(peer, reply, state);
        if (!reply.hasMore()) {
            peer.drained = reply;
            if (!reply.isBehind()) {
                peer.drainedSound = reply;
            }
            noteProgress();
        }
        return reply.hasMore();
    }

    private void commitIfItMay(Commit commit) {
        try {
            epochs.commit(commit);
        } catch (Problem refusal) {
            LOG.debug(
                    "Not committing a plan that another node has: {}",
                    refusal.getBody().getDetail());
        }
    }

    private void takeBundle(Peer peer, Synced reply, NodeState state) {
        BundleInfo claimed = reply.bundle();
        Synced earlier = peer.drained;
        if (earlier != null && earlier.bundle() != null && earlier.bundle().isNewerThan(claimed) && !reply.isBehind()) {
            peer.blame("has gone back to an older bundle, though it was not restored");
        }
        if (claimed == null || !claimed.isNewerThan(state.floorInfo().orElse(null))) {
            return;
        }
        SignedBundle served = peer.bundle(state.newest.orElseThrow());
        if (claimed.isNewerThan(BundleInfo.of(served.bundle()))) {
            throw new Misconduct(peer.seat.index(), "serves an older bundle than it says it has");
        }
        offer(served);
    }

    /** A bundle of an epoch has all that the epoch before put into any, so it also completes the handover. */
    void offer(SignedBundle bundle) {
        self.change((turn, state) -> {
            CommitteeRecord known = state.inForce().or(() -> state.newest).orElseThrow();
            if (self.store.offerBundle(bundle, state.floor.orElse(null), known)
                    && !state.isHandedOver()
                    && Facts.epochOf(bundle.bundle())
                            == state.newest.orElseThrow().epoch()) {
                self.store.put(Slots.HANDOVER, known.plan());
            }
        });
    }

    private void noteProgress() {
        NodeState seen = self.state();
        if (hasCaughtUp(seen) || completesHandover(seen)) {
            self.change((turn, state) -> {
                if (hasCaughtUp(state)) {
                    self.store.delete(NodeStore.BEHIND);
                    turn.log(Self.did("committee.caught-up", Map.of()));
                } else if (completesHandover(state)) {
                    self.store.put(Slots.HANDOVER, state.newest.orElseThrow().plan());
                }
            });
        }
    }

    /** It may have forgotten a bundle of the epoch before, too. So it needs a handover, in which it doesn't count itself. */
    private boolean hasCaughtUp(NodeState state) {
        return state.isBehind()
                && (state.commit.isPresent() || state.isHandedOver() || hasHeardEnoughToTakeOver(state))
                && state.inForce()
                        .or(() -> state.newest)
                        .filter(known -> NodeState.roster(known.lineup())
                                .hasCaughtUp(
                                        self.key,
                                        keysOf(peer -> peer.drained != null),
                                        keysOf(peer -> peer.drainedSound != null)))
                        .isPresent();
    }

    private boolean completesHandover(NodeState state) {
        return !state.isHandedOver() && !state.isBehind() && hasHeardEnoughToTakeOver(state);
    }

    private boolean hasHeardEnoughToTakeOver(NodeState state) {
        if (state.newest.isEmpty()) {
            return false;
        }
        CommitteeRecord next = state.newest.get();
        Set<String> stopped = keysOf(peer -> Optional.ofNullable(peer.drainedSound)
                .filter(reply -> reply.epoch() > next.epoch() || reply.plan().equals(next.plan()))
                .isPresent());
        if (!state.isBehind()) {
            stopped.add(self.key);
        }
        Set<String> handedOver = keysOf(peer -> Optional.ofNullable(peer.drainedSound)
                .filter(reply -> reply.isHandedOver() && reply.plan().equals(next.plan()))
                .isPresent());
        return state.floorInfo().filter(floor -> floor.epoch() == next.epoch()).isPresent()
                || NodeState.roster(next.previous().orElseThrow()).isClosedBy(stopped)
                || NodeState.roster(next.lineup()).hasAnHonestOne(handedOver);
    }

    private Set<String> keysOf(Predicate<Peer> which) {
        return peers.values().stream()
                .filter(which)
                .map(peer -> peer.seat.signingKey())
                .collect(Collectors.toCollection(HashSet::new));
    }
}
