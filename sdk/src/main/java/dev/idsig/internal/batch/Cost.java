package dev.idsig.internal.batch;

import dev.idsig.internal.group.kernel.BatchKernel;
import org.jspecify.annotations.Nullable;

/**
 * Estimates that steer the search, in microseconds on the native back end. Only their ratios matter, and only for
 * speed: no verdict depends on them.
 *
 * @param single one plain check of a decoded item
 * @param fixed what a combined test costs whatever its size: pairings and doublings
 * @param perItem what each item adds to a small combined test
 * @param termsPerItem how many terms each item adds to an MSM, which gets cheaper by the term as it grows.
 *     For an MSM other than blst's, the value that fits its measured times
 * @param pairings the most pairings that a test needs beyond the fixed ones, at no more than one an item
 * @param perPairing what each of those costs
 * @param kernel how the kernel changes the cost by the item, if there is one and it does
 */
public record Cost(
        double single,
        double fixed,
        double perItem,
        double termsPerItem,
        int pairings,
        double perPairing,
        @Nullable OnKernel kernel) {
    /** The search's opening credit, as a share of all plain checks. A flood can cost this much more than they do. */
    private static final double SLACK = 0.07;

    /** On the kernel it is less than what decoding has saved, so a flood costs no more than the plain checks. */
    private static final double SLACK_ON_KERNEL = 0.02;

    /** A batch of under 1,000 could afford too few tests on that. It gets this many plain checks, up to a share. */
    private static final int CHECKS_ON_KERNEL = 20;

    private static final double MOST_SLACK_ON_KERNEL = 0.24;

    /**
     * Fitted on AVX2. IFMA takes the same, since estimates that are too high keep the search within its bound.
     *
     * @param setUp what the kernel's sums cost whatever their size
     * @param share what is left of the cost by the item
     */
    public record OnKernel(double setUp, double share) {}

    public Cost(double single, double fixed, double perItem, double termsPerItem) {
        this(single, fixed, perItem, termsPerItem, 0, 0, null);
    }

    /** For an equation with a pairing for each distinct key, which gets no cheaper as the test grows. */
    public Cost withPairings(int most, double each) {
        return new Cost(single, fixed, perItem, termsPerItem, most, each, kernel);
    }

    /** For an equation that the kernel decodes and sums for. It changes nothing if its group has no kernel. */
    public Cost onKernel(@Nullable BatchKernel inUse, double setUp, double share) {
        return inUse == null
                ? this
                : new Cost(single, fixed, perItem, termsPerItem, pairings, perPairing, new OnKernel(setUp, share));
    }

    /** A combined test of this many items. The discount is fitted to blst's Pippenger. Small sums stay on blst. */
    public double test(int items) {
        double log2 = Math.log(items * termsPerItem) / Math.log(2);
        double sums = items * perItem * 2.7 / Math.max(2.7, log2 - 1.8);
        return fixed
                + Math.min(items, pairings) * perPairing
                + (kernel == null ? sums : Math.min(sums, kernel.setUp + kernel.share * sums));
    }

    /** The opening credit of a search among this many items, in plain checks. */
    double slack(int items) {
        return kernel == null
                ? SLACK * items
                : Math.max(SLACK_ON_KERNEL * items, Math.min(CHECKS_ON_KERNEL, MOST_SLACK_ON_KERNEL * items));
    }

    /** What is saved on items that fail together, by checking them with weights and getting the last by division. */
    double rebate(int items) {
        return Math.max(0, items * single - (items - 1) * test(1));
    }
}
