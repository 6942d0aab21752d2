package dev.idsig.internal.batch;

/**
 * Chooses the next step of a {@link Search}. It affects speed alone, never a verdict.
 *
 * <p>The size of a group comes from the share of false claims seen so far, which is a fair estimate since the claims
 * are shuffled. A budget then bounds the worst case: each settled claim earns the cost of its plain check, each step
 * is paid for, and no test is started that could not be afforded if it failed. So, as {@link Cost} reckons, a search
 * costs at most the plain checks plus the opening credit, whatever the number and the places of the false claims.
 */
final class Plan {
    static final int PLAIN_CHECK = 0;

    /** A batch of up to 16 could afford no test on {@link Cost#slack}, so it gets this share. Larger ones get no less in all. */
    static final double SMALL_SLACK = 0.26;

    private static final int SMALL = 16;

    /** How many small tests are kept in hand, where there is that much to spare. */
    private static final int RESERVE_TESTS = 4;

    /** The estimate starts as if one claim in this many had been false. */
    private static final int PRIOR = 24;

    private final Cost cost;

    /** At k, the cost of a test of 2^k claims. */
    private final double[] tests;

    private double credit;
    private int seen;
    private int bad;
    private boolean anyFailure;

    /**
     * @param items how many there were before any was refused. The credit's share goes by that, or else a sender could
     *     get a small batch's share for a large one, by filling it with items that are refused at no cost
     */
    Plan(Cost cost, int claims, int items, double saving) {
        this.cost = cost;
        tests = new double[Integer.SIZE - Integer.numberOfLeadingZeros(claims)];
        for (int k = 0; k < tests.length; k++) {
            tests[k] = cost.test(1 << k);
        }
        double checks = Math.max(cost.slack(items), SMALL_SLACK * Math.min(items, SMALL));
        credit = saving + cost.single() * checks * ((double) claims / Math.max(1, items));
    }

    /** How many of the claims left to test together, or {@link #PLAIN_CHECK} for one of them. */
    int next(int left, boolean leftAreKnownToFail) {
        anyFailure |= leftAreKnownToFail;
        int most = leftAreKnownToFail ? left / 2 : left;
        int size = affordable(anyFailure ? Math.min(bestSize(), most) : most);
        if (size == PLAIN_CHECK && leftAreKnownToFail && cost.rebate(left) > 0) {
            size = 1;
        }
        credit -= size == PLAIN_CHECK ? cost.single() : cost.test(size);
        return size;
    }

    void settled(int claims, boolean hold) {
        credit += claims * cost.single();
        seen += claims;
        bad += hold ? 0 : claims;
        anyFailure |= !hold;
    }

    /** The power of two with the least expected cost per claim, bisection included, if any beats the plain check. */
    private int bestSize() {
        double allHold = 1 - (bad + 1.0) / (seen + PRIOR);
        int best = PLAIN_CHECK;
        double bestCost = cost.single();
        double bisection = 0;
        for (int k = 1; k < tests.length; k++) {
            allHold *= allHold;
            bisection = (1 - allHold) * tests[k - 1] + 2 * bisection;
            double perClaim = (tests[k] + bisection) / (1 << k);
            if (perClaim < bestCost) {
                best = 1 << k;
                bestCost = perClaim;
            }
        }
        return best;
    }

    /** The size wanted, or else the smallest whose success would pay for the rest, or else the largest there is. */
    private int affordable(int wanted) {
        if (wanted < 2 || isWorthTesting(wanted)) {
            return wanted < 2 ? PLAIN_CHECK : wanted;
        }
        int chosen = PLAIN_CHECK;
        for (int size = 2; size < wanted; size += 1 + size / 4) {
            if (isWorthTesting(size)) {
                chosen = size;
                if (spendable(credit + size * cost.single() - cost.test(size)) >= cost.test(wanted - size)) {
                    break;
                }
            }
        }
        return chosen;
    }

    private boolean isWorthTesting(int size) {
        double test = cost.test(size);
        return test < size * cost.single() && test <= spendable(credit) + cost.rebate(size);
    }

    /** Plain checks earn nothing, so a search that spent its all on a test that failed would be left with them. */
    private double spendable(double amount) {
        double spare = Math.max(0, amount - SMALL_SLACK * SMALL * cost.single());
        return amount - Math.min(spare / 2, RESERVE_TESTS * cost.test(SMALL / 2));
    }
}
