package dev.idsig.internal.group.bls;

import static dev.idsig.internal.group.Order.BLS12_381;

import dev.idsig.internal.group.Terms;
import dev.idsig.internal.group.kernel.BatchKernel;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * A public message's {@link Bls12#hashToG1}, for any number of threads.
 *
 * <p>The hash ends by taking a point P of the curve into G1, as h·P. That is a third of its work, so the kernel leaves
 * it out: Σ k·(h·P) = h·Σ k·P needs it only once. The k may be reduced modulo G1's order, since each h·P is in G1.
 *
 * <p>The points P are hashes and never a sender's own, so no part outside G1 escapes a membership test this way.
 */
public final class HashedPoint {
    private record State(G1 point, boolean isCleared) {}

    private volatile State state;

    private HashedPoint(G1 point, boolean isCleared) {
        state = new State(point, isCleared);
    }

    public static HashedPoint of(byte[] dst, byte[] message) {
        return new HashedPoint(Bls12.active().hashToG1(dst, message), true);
    }

    /** The same for each message, but faster where there is a kernel. */
    public static List<HashedPoint> ofAllVarTime(byte[] dst, List<byte[]> messages) {
        List<HashedPoint> points = new ArrayList<>(messages.size());
        BatchKernel kernel = messages.size() < G1Batch.FEWEST_TERMS ? null : G1Batch.kernel();
        if (kernel != null) {
            G1Batch.mapToCurve(kernel, dst, messages).forEach(point -> points.add(new HashedPoint(point, false)));
        }
        messages.subList(points.size(), messages.size()).forEach(message -> points.add(of(dst, message)));
        return points;
    }

    public G1 inG1() {
        State now = state;
        if (!now.isCleared) {
            now = new State(((BlstG1) now.point).clearCofactor(), true);
            state = now;
        }
        return now.point;
    }

    /** The sum of both kinds of terms, for a batch. It adds to {@code others}, whose bases are in G1. */
    public static G1 sumVarTime(Terms<HashedPoint> hashed, Terms<G1> others) {
        List<HashedPoint> bases = hashed.bases();
        List<BigInteger> scalars = hashed.scalars();
        long pending = bases.stream().filter(base -> !base.state.isCleared).count();
        BatchKernel kernel = pending < G1Batch.FEWEST_TERMS ? null : G1Batch.kernel();
        Terms<G1> uncleared = new Terms<>(BLS12_381);
        for (int i = 0; i < bases.size(); i++) {
            State now = bases.get(i).state;
            if (kernel == null || now.isCleared) {
                others.add(scalars.get(i), bases.get(i).inG1());
            } else {
                uncleared.add(scalars.get(i), now.point);
            }
        }
        G1 sum = G1Batch.sumVarTime(others);
        return kernel == null ? sum : sum.plus(((BlstG1) G1Batch.sum(kernel, uncleared)).clearCofactor());
    }
}
