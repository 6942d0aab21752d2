package dev.idsig.internal.group.bls;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.idsig.internal.group.kernel.BatchKernel;
import java.util.ArrayList;
import java.util.List;

/**
 * Many sums of the same points of the curve, each with its own coefficients −1, 0 and 1. Variable-time.
 *
 * <p>A pass takes k coefficients of each point at once, as a number in balanced base 3, and puts the point in the
 * bucket for that number. So a point costs one addition for k sums.
 */
public final class TernarySums {
    public static final byte[] SHIFT_DST = "IDSIG-V1-MEMBERSHIP-SHIFT".getBytes(US_ASCII);

    /** A number for each point, of this many digits, which are at most 5. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Pass(int digits, byte[] numbers) {
        public int base() {
            return TernarySums.base(digits);
        }
    }

    private static final int[] POWERS_OF_3 = {1, 3, 9, 27, 81, 243};

    private TernarySums() {}

    /** How many numbers have this many digits. */
    public static int base(int digits) {
        return POWERS_OF_3[digits];
    }

    /** More digits a pass mean fewer passes, but more buckets to empty, and on blst dearer additions. */
    public static int digitsPerPass(int points) {
        if (G1Batch.kernel() != null) {
            return points < 100 ? 3 : points < 500 ? 4 : 5;
        }
        return points < 4000 ? 3 : points < 14_000 ? 4 : 5;
    }

    /**
     * What to move all points by: an element of G1 that only the seed gives, for the reason in {@link BlstBuckets}. The
     * kernel adds any points correctly, so it takes the neutral element.
     */
    public static G1 shift(byte[] seed) {
        return G1Batch.kernel() != null ? BlstG1.neutral() : Bls12.active().hashToG1(SHIFT_DST, seed);
    }

    /** Σ digit·(point + shift) for each pass, and each of its digits from the most significant. */
    public static List<G1> ofVarTime(List<G1> points, G1 shift, List<Pass> passes) {
        List<G1> sums = new ArrayList<>();
        BatchKernel kernel = G1Batch.kernel();
        if (kernel != null && shift.isNeutral()) {
            int places = passes.stream().mapToInt(Pass::digits).max().orElseThrow();
            List<G1> all = G1Batch.ternarySums(
                    kernel, points, passes.stream().map(Pass::numbers).toList(), places);
            for (int pass = 0; pass < passes.size(); pass++) {
                for (int place = passes.get(pass).digits - 1; place >= 0; place--) {
                    sums.add(all.get(pass * places + place));
                }
            }
            return sums;
        }
        try (Buckets buckets = Bls12.active().buckets(points, shift)) {
            passes.forEach(pass -> takeDigits(buckets.fill(pass.numbers, pass.base() / 2), sums));
        }
        return sums;
    }

    /**
     * The numbers whose top digit is 1, of value {@code unit}, are unit + i for i from −unit/2 to unit/2. Their buckets
     * add up to that digit's sum. Moving each to bucket i then drops the digit. Bucket 0 is never read.
     */
    private static void takeDigits(G1[] buckets, List<G1> sums) {
        for (int unit = (2 * buckets.length - 1) / 3; unit > 0; unit /= 3) {
            G1 sum = buckets[unit];
            for (int i = 1; i <= unit / 2; i++) {
                sum = sum.plus(buckets[unit + i]).plus(buckets[unit - i]);
                buckets[i] = buckets[i].plus(buckets[unit + i]).plus(buckets[unit - i].negate());
            }
            sums.add(sum);
        }
    }
}
