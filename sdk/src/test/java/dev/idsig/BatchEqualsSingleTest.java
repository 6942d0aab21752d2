package dev.idsig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.idsig.Samples.Fault;
import dev.idsig.internal.batch.Slices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * For seeded mixes of good, bad and malformed items, with repeats, a batch gives the verdicts of the plain check. The
 * Java back end, being slow, gets fewer sizes and signers.
 */
class BatchEqualsSingleTest {
    private static final boolean NATIVE = Backend.current() == Backend.NATIVE;

    /**
     * Around the switches, for 1, 2 and 3 points an item: blst's MSM at 32 terms, P-256's at 48, the small-batch budget
     * at 16 items, the membership test at 140 points, the kernel's vectors of 8, and decoding in runs of 64.
     */
    private static final List<Integer> SIZES = NATIVE
            ? List.of(
                    0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 15, 16, 17, 22, 23, 31, 32, 33, 46, 47, 48, 69, 70, 71, 139, 140,
                    400)
            : List.of(0, 1, 2, 3, 17);

    private static final int DISTINCT = NATIVE ? 150 : 3;

    private final Verifier batch = Samples.trustingAll().build();

    private final Random random = new Random(1);

    private SignedMessage draw(int authority, Scheme scheme, double badShare) {
        Fault fault = random.nextDouble() < badShare ? pick(Fault.values()) : Fault.NONE;
        return checked(
                authority, scheme, random.nextInt(fault == Fault.NONE ? DISTINCT : Math.min(DISTINCT, 8)), fault);
    }

    private <T> T pick(T[] values) {
        return values[random.nextInt(values.length)];
    }

    private static SignedMessage checked(int authority, Scheme scheme, int number, Fault fault) {
        SignedMessage item = Samples.item(authority, scheme, number, fault);
        assertThat(alone(item).status()).isEqualTo(fault.status);
        return item;
    }

    private static Verdict alone(SignedMessage item) {
        return Shared.value(
                Verdict.class,
                List.of(item),
                () -> Samples.trustingAll().cacheBytes(0).build().verify(item));
    }

    private static List<SignedMessage> generate(int size, Supplier<SignedMessage> items) {
        return new ArrayList<>(Stream.generate(items).limit(size).toList());
    }

    private static void assertSameVerdicts(Verifier verifier, List<SignedMessage> items) {
        assertThat(verifier.verifyAll(items).verdicts())
                .isEqualTo(items.stream().map(BatchEqualsSingleTest::alone).toList());
    }

    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void atEverySizeAndShareOfBadItems(Scheme scheme) {
        for (int size : SIZES) {
            for (double share : new double[] {0, 1.5 / (size + 1), 0.2, 1}) {
                assertSameVerdicts(batch, generate(size, () -> draw(0, scheme, share)));
            }
        }
    }

    /** The pairing can't see these, so only the membership tests stand between them and VALID. */
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "VBNN")
    void whenPointsOfSmallOrderHideAmongManyGoodOnes(Scheme scheme) {
        for (List<Fault> planted : List.of(
                List.of(Fault.SMALL_ORDER),
                List.of(Fault.LARGER_ORDER),
                List.of(Fault.SMALL_ORDER, Fault.SMALL_ORDER_OPPOSITE))) {
            if (!NATIVE && planted.size() == 1 && scheme != Scheme.CHCH && scheme != Scheme.HESS) {
                continue;
            }
            List<SignedMessage> items = generate(NATIVE ? 300 : 72, () -> draw(0, scheme, 0));
            planted.forEach(fault -> items.add(checked(0, scheme, 0, fault)));
            assertSameVerdicts(batch, items);
        }
    }

    /** Large enough for the membership test to choose the weights. Under equal ones, these two would pass together. */
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "VBNN")
    void whenErrorsCancelAmongManyGoodOnes(Scheme scheme) {
        assumeTrue(NATIVE || scheme == Scheme.CHCH, "the weights do not depend on the back end");
        List<SignedMessage> items = generate(140, () -> draw(0, scheme, 0));
        items.addAll(
                List.of(checked(0, scheme, 0, Fault.PLUS_GENERATOR), checked(0, scheme, 0, Fault.MINUS_GENERATOR)));
        assertSameVerdicts(batch, items);
    }

    @ParameterizedTest
    @EnumSource
    void whenAllItemsAreOneSignatureOrItsNegation(Scheme scheme) {
        List<SignedMessage> items =
                new ArrayList<>(Collections.nCopies(NATIVE ? 40 : 18, checked(0, scheme, 0, Fault.NONE)));
        assertSameVerdicts(batch, items);

        items.addAll(Collections.nCopies(2, checked(0, scheme, 0, Fault.NEGATED)));
        assertSameVerdicts(batch, items);
    }

    /** Then the membership test weighs their Ui too. */
    @ParameterizedTest
    @EnumSource(names = {"NONE", "OTHER_MESSAGE", "SMALL_ORDER"})
    void whenAllRingsHaveTwoNames(Fault fault) {
        List<SignedMessage> items =
                generate(50, () -> checked(0, Scheme.CYH, 3 * random.nextInt(DISTINCT / 3), Fault.NONE));
        items.add(checked(0, Scheme.CYH, 0, fault));
        assertSameVerdicts(batch, items);
    }

    @Test
    @Tag("slow")
    void whenSchemesAndAuthoritiesAreMixedOnSeveralThreads() {
        Verifier parallel =
                Samples.trustingAll().executor(ForkJoinPool.commonPool(), 3).build();

        assertSameVerdicts(
                parallel, generate(NATIVE ? 3000 : 40, () -> draw(random.nextInt(2), pick(Scheme.values()), 0.03)));
    }

    @ParameterizedTest
    @EnumSource(names = {"CHCH", "CYH", "VBNN"})
    @Tag("slow")
    void whenAGroupIsCutIntoSlices(Scheme scheme) {
        assumeTrue(NATIVE || scheme == Scheme.VBNN, "slicing does not depend on the back end");
        for (int size : List.of(Slices.MAX_WEIGHT / 5, Slices.MAX_WEIGHT / 5 + 1)) {
            assertSameVerdicts(batch, generate(size, () -> draw(0, scheme, 0.002)));
        }
    }
}
