package dev.idsig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.idsig.Samples.Fault;
import dev.idsig.internal.batch.Cost;
import dev.idsig.internal.batch.Engine;
import dev.idsig.internal.batch.Equation;
import dev.idsig.internal.batch.Outcome;
import dev.idsig.internal.batch.Weighted;
import dev.idsig.internal.group.Residual;
import dev.idsig.internal.scheme.PointCache;
import dev.idsig.internal.scheme.Signed;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A scheme's cost estimates and the search's budget must leave room for testing a clean batch whole. */
class CleanBatchTest {
    private static final boolean ON_KERNEL = Kernel.current() != Kernel.OFF;

    /** Where a test of all costs more than the opening credit, smaller tests must first earn it. */
    @ParameterizedTest
    @CsvSource({"CHCH,1,1", "HESS,1,2", "WATERS,1,2", "CYH,1,1", "VBNN,2,3"})
    void settles1024GoodItemsByCombinedTestsAlone(Scheme scheme, int tests, int onKernel) {
        assumeTrue(Backend.current() == Backend.NATIVE, "the plan does not depend on the back end");
        Signed item = signed(scheme, 0, Fault.NONE);

        assertThat(sizesTested(equation(scheme), item, item)).hasSize(ON_KERNEL ? onKernel : tests);
    }

    @Test
    void anROutsideGtCostsHessNoSearch() {
        assumeTrue(Backend.current() == Backend.NATIVE, "the plan does not depend on the back end");
        Signed good = signed(Scheme.HESS, 0, Fault.NONE);

        assertThat(sizesTested(equation(Scheme.HESS), signed(Scheme.HESS, 0, Fault.LARGER_ORDER), good))
                .isEqualTo(sizesTested(equation(Scheme.HESS), good, good));
    }

    /** No verdict depends on these figures, but the published speeds do: whoever changes them must measure again. */
    @ParameterizedTest
    @CsvSource({
        "CHCH,0,2,740,3441,3011",
        "HESS,0,1,760,7253,6965",
        "WATERS,0,1,1280,18036,11752",
        "VBNN,0,0,110,2778,1319",
        "CYH,0,3,746,4376,3431",
        "CYH,2,1,842,6207,4438"
    })
    void estimatesWhatItDidWhenItWasMeasured(
            Scheme scheme, int sample, int weighedPoints, long single, long testOf64, long onKernel) {
        assertThat(estimates(equation(scheme), signed(scheme, sample, Fault.NONE)))
                .containsExactly((long) weighedPoints, single, ON_KERNEL ? onKernel : testOf64);
    }

    private static <C extends Equation.Claim> List<Long> estimates(Equation<Signed, C, ?> equation, Signed item) {
        List<C> claims = List.of(equation.decode(item));
        Cost cost = equation.cost(claims);
        return List.of((long) equation.weighedPoints(claims), Math.round(cost.single()), Math.round(cost.test(64)));
    }

    private static Equation<Signed, ?, ?> equation(Scheme scheme) {
        return Samples.master(0).authority().publicKey(scheme).equation(new PointCache(0));
    }

    private static Signed signed(Scheme scheme, int sample, Fault fault) {
        return Samples.item(0, scheme, sample, fault)
                .content()
                .signedUnder(Samples.master(0).authority());
    }

    private static <C extends Equation.Claim, R extends Residual<R>> List<Integer> sizesTested(
            Equation<Signed, C, R> real, Signed first, Signed others) {
        List<Integer> sizes = new ArrayList<>();
        Equation<Signed, C, R> watched = new Equation<>() {
            @Override
            public int weighedPoints(List<C> claims) {
                return real.weighedPoints(claims);
            }

            @Override
            public C decode(Signed signed) {
                return real.decode(signed);
            }

            @Override
            public Function<Signed, C> decoderFor(List<Signed> items) {
                return real.decoderFor(items);
            }

            @Override
            public boolean holds(C claim) {
                throw new AssertionError("a plain check in a clean batch");
            }

            @Override
            public R residual(Weighted<C> batch) {
                sizes.add(batch.claims().size());
                return real.residual(batch);
            }

            @Override
            public Cost cost(List<C> claims) {
                return real.cost(claims);
            }
        };
        assertThat(Engine.judgeAll(watched, 1024, i -> i == 0 ? first : others, new Random(1))
                        .subList(1, 1024))
                .allMatch(Outcome::holds);
        return sizes;
    }
}
