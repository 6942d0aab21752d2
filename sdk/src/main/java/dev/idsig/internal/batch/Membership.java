package dev.idsig.internal.batch;

import dev.idsig.internal.group.bls.Bls12;
import dev.idsig.internal.group.bls.G1;
import dev.idsig.internal.group.bls.G1Batch;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the items that have a point outside G1. An item is cleared only by a test of each of its points, or by a whole
 * fresh run of {@link RandomSums} on a set that holds it. Everything else here only decides which of the two to use.
 */
final class Membership {
    /** From this many points on, the tests of sums cost less than a test of each point. */
    static final int BATCHED_FROM = 140;

    /** Points tested singly at first. A flood of outsiders is cheap to refuse singly, so it can afford no detour. */
    private static final int SAMPLE = 4;

    private static final int POINTS_PER_CHUNK = 48;

    /**
     * The cost by the point of a single test, and of a run of sums, in the units of {@link Cost}. What the kernel's
     * single tests save against blst's is never spent, and so makes up for estimates that are too low.
     */
    private record Prices(double single, double run) {
        static Prices ofBackEnd() {
            return G1Batch.kernel() == null ? new Prices(38, 12) : new Prices(17, 4);
        }

        double runOn(int points) {
            return run * points + (single - run) * BATCHED_FROM;
        }
    }

    /**
     * @param weighing for the items that are not outsiders, in their order
     * @param saving the time saved against a test of each point, or lost, which goes into the budget of the search
     */
    record Result(BitSet outsiders, Weighing weighing, double saving) {}

    private final List<List<G1>> items;
    private final BitSet untested = new BitSet();
    private final BitSet outsiders = new BitSet();

    private Membership(List<List<G1>> items) {
        this.items = items;
        untested.set(0, items.size());
    }

    /** Takes each item's points, of which the equation weighs the first few. The items come shuffled. */
    static Result test(List<List<G1>> items, int weighedPoints, Coins coins) {
        return new Membership(items).test(weighedPoints, coins);
    }

    private Result test(int weighedPoints, Coins coins) {
        double saving = 0;
        int points = untestedPoints();
        if (points >= BATCHED_FROM && sampleIsClean()) {
            RandomSums all = new RandomSums(items, weighedPoints, coins);
            Prices prices = Prices.ofBackEnd();
            saving -= prices.runOn(points);
            if (all.allInG1()) {
                return new Result(outsiders, all.weighing(), saving + prices.single * points);
            }
            testSuspectChunks();
            saving += runOnTheRest(prices, coins);
        }
        testSingly(untested.stream());
        return new Result(outsiders, Weighing.draw(items.size() - outsiders.cardinality(), coins), saving);
    }

    /** Gives the time saved. */
    private double runOnTheRest(Prices prices, Coins coins) {
        int points = untestedPoints();
        if (points < BATCHED_FROM) {
            return 0;
        }
        if (!new RandomSums(untested.stream().mapToObj(items::get).toList(), 0, coins).allInG1()) {
            return -prices.runOn(points);
        }
        untested.clear();
        return prices.single * points - prices.runOn(points);
    }

    private boolean sampleIsClean() {
        int sample = 0;
        for (int points = 0; points < SAMPLE; sample++) {
            points += items.get(sample).size();
        }
        testSingly(IntStream.range(0, sample));
        return outsiders.isEmpty();
    }

    /** A plain sum shows where a lone outsider is. It misses those that cancel, so it clears nothing. */
    private void testSuspectChunks() {
        int[] suspects = untested.stream().toArray();
        int step = Math.max(1, POINTS_PER_CHUNK * suspects.length / Math.max(1, untestedPoints()));
        List<int[]> chunks = IntStream.iterate(0, from -> from < suspects.length, from -> from + step)
                .mapToObj(from -> Arrays.copyOfRange(suspects, from, Math.min(suspects.length, from + step)))
                .toList();
        BitSet failing = G1Batch.withOutsiderVarTime(
                chunks.stream().map(chunk -> List.of(sumOf(chunk))).toList());
        testSingly(failing.stream().flatMap(chunk -> Arrays.stream(chunks.get(chunk))));
    }

    private G1 sumOf(int[] chunk) {
        return Bls12.active()
                .sumVarTime(Arrays.stream(chunk)
                        .mapToObj(items::get)
                        .flatMap(List::stream)
                        .toList());
    }

    private void testSingly(IntStream which) {
        int[] tested = which.toArray();
        G1Batch.withOutsiderVarTime(Arrays.stream(tested).mapToObj(items::get).toList()).stream()
                .forEach(i -> outsiders.set(tested[i]));
        Arrays.stream(tested).forEach(untested::clear);
    }

    private int untestedPoints() {
        return untested.stream().map(item -> items.get(item).size()).sum();
    }
}
