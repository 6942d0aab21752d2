package dev.idsig.internal.group.bls;

import static dev.idsig.internal.group.bls.Blst.FP;
import static dev.idsig.internal.group.bls.Blst.P1;
import static dev.idsig.internal.group.bls.Blst.P1_AFFINE;

import java.util.List;

/**
 * Buckets on blst's bulk addition, which is fast but has a fault: when it adds (0, ±2), of order 3, to its neutral
 * element (0, 0), it loses the former. A sender could arrange for that, with points that cancel.
 *
 * <p>So every point is moved by the secret shift B, and each bucket lists the points that it adds before those that it
 * takes away. blst adds up neighbouring runs of that list. B cancels only in a run that has both signs, and two runs
 * can't both have that. So one of any two operands holds a multiple of B, and is neither neutral nor of order 3.
 */
final class BlstBuckets implements Buckets {
    private final Scratch s;
    private final int count;
    private final long positive;
    private final long negative;
    private final long pointers;
    private final long out;

    private BlstBuckets(Scratch s, List<G1> points, BlstG1 shift) {
        this.s = s;
        count = points.size();
        positive = s.reserve(count * P1_AFFINE);
        long b = shift.put(s);
        long shifted = s.put(points, BlstG1::wordsOf, P1);
        for (int i = 0; i < count; i++) {
            long p = Scratch.at(shifted, i, P1);
            Blst.p1_add_or_double(p, p, b);
        }
        Blst.p1s_to_affine(positive, s.array(shifted), count);

        negative = shifted; // whose room is free again
        long[] affine = new long[P1_AFFINE];
        for (int i = 0; i < count; i++) {
            long opposite = Scratch.at(negative, i, P1_AFFINE);
            s.read(Scratch.at(positive, i, P1_AFFINE), affine, P1_AFFINE);
            s.write(opposite, affine);
            long y = Scratch.at(opposite, 1, FP);
            Blst.fp_cneg(y, y, true);
        }
        pointers = s.reserve(count);
        out = s.reserve(P1);
    }

    static Buckets of(List<G1> points, G1 shift) {
        Scratch s = Scratch.open((long) points.size() * (P1_AFFINE + P1 + 1));
        try {
            return new BlstBuckets(s, points, (BlstG1) shift);
        } catch (RuntimeException | Error e) {
            s.close();
            throw e;
        }
    }

    @Override
    public G1[] fill(byte[] choices, int highest) {
        // A counting sort, by bucket and then by sign.
        int[] ends = new int[2 * highest + 3];
        for (int i = 0; i < count; i++) {
            ends[key(choices[i]) + 1]++;
        }
        for (int key = 1; key < ends.length; key++) {
            ends[key] += ends[key - 1];
        }
        for (int i = 0; i < count; i++) {
            long point = Scratch.at(choices[i] < 0 ? negative : positive, i, P1_AFFINE);
            s.write(Scratch.at(pointers, ends[key(choices[i])]++, 1), point);
        }

        G1[] sums = new G1[highest + 1];
        sums[0] = BlstG1.neutral();
        for (int bucket = 1; bucket <= highest; bucket++) {
            int from = ends[2 * bucket - 1];
            sums[bucket] = BlstSums.sum(s, Scratch.at(pointers, from, 1), ends[2 * bucket + 1] - from, out);
        }
        return sums;
    }

    private static int key(int choice) {
        return 2 * Math.abs(choice) + (choice >>> 31);
    }

    @Override
    public void close() {
        s.close();
    }
}
