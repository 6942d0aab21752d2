package dev.idsig.internal.batch;

import dev.idsig.internal.batch.Equation.Claim;
import dev.idsig.internal.group.Residual;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the claims that hold. It tests groups of them under weights, splits a group that fails, and gets the residual
 * of the rest of that group by division. {@link Plan} says how large the next group is.
 *
 * <p>Soundness: a claim is accepted only by the plain check, or in a set whose residual is neutral. Residuals are in a
 * group of prime order above 2¹²⁸, so a set with a false claim is neutral for at most one of that claim's 2¹²⁸ − 1 or more
 * weights. Reusing the weights does no harm: until a test errs, which sets are tested depends only on which claims
 * are false. A claim is refused only if its own residual is not neutral, so a true one never is.
 */
final class Search<C extends Claim, R extends Residual<R>> {
    private final Equation<?, C, R> equation;
    private final Weighted<C> all;
    private final Plan plan;
    private final BitSet holding = new BitSet();

    Search(Equation<?, C, R> equation, Weighted<C> shuffled, int items, double saving) {
        this.equation = equation;
        this.all = shuffled;
        this.plan = new Plan(equation.cost(all.claims()), all.claims().size(), items, saving);
    }

    BitSet run() {
        settle(0, all.claims().size(), null);
        return holding;
    }

    /** Settles the claims in [from, to), given their residual if it is known. */
    private void settle(int from, int to, @Nullable R residual) {
        while (from < to) {
            if (residual != null && (residual.isNeutral() || to - from == 1)) {
                record(from, to, residual.isNeutral());
                return;
            }
            int size = plan.next(to - from, residual != null);
            if (size == Plan.PLAIN_CHECK) {
                record(from, from + 1, equation.holds(all.claims().get(from)));
                residual = null;
                from++;
            } else {
                R part = equation.residual(all.range(from, from + size));
                settle(from, from + size, part);
                residual = residual == null ? null : residual.without(part);
                from += size;
            }
        }
    }

    private void record(int from, int to, boolean hold) {
        holding.set(from, to, hold);
        plan.settled(to - from, hold);
    }
}
