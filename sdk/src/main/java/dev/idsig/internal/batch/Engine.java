package dev.idsig.internal.batch;

import dev.idsig.internal.batch.Equation.Claim;
import dev.idsig.internal.group.BadElementException;
import dev.idsig.internal.group.Residual;
import dev.idsig.internal.group.bls.G1;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Judges items of one equation: decodes them, tests membership, and then searches for those that fail. */
public final class Engine {
    private static final Outcome OUTSIDE_G1 =
            Outcome.of(false, BadElementException.outsideSubgroup("a point").getMessage());

    /** How many items are decoded together. More would only hold more of their bytes at once. */
    private static final int DECODED_TOGETHER = 64;

    /** Fewer items would not fill enough of a vector. */
    private static final int FEWEST_DECODED_TOGETHER = 5;

    private Engine() {}

    /** The plain path, with no randomness. Every batch is tested against it. */
    public static <I, C extends Claim> Outcome judge(Equation<I, C, ?> equation, I item) {
        C claim;
        try {
            claim = equation.decode(item);
        } catch (BadElementException e) {
            return Outcome.of(false, e.getMessage());
        }
        if (!claim.points().stream().allMatch(G1::inSubgroup)) {
            return OUTSIDE_G1;
        }
        boolean holds = equation.admits(claim) && equation.holds(claim);
        return Outcome.of(holds, claim.defect());
    }

    /**
     * An outcome for each item, in order. Each is asked for once, and not kept.
     * Whoever made the items must not be able to predict {@code random}.
     */
    public static <I, C extends Claim, R extends Residual<R>> List<Outcome> judgeAll(
            Equation<I, C, R> equation, int count, IntFunction<I> items, Random random) {
        if (count == 1) {
            return List.of(judge(equation, items.apply(0)));
        }

        Outcome[] outcomes = new Outcome[count];
        List<Decoded<C>> decoded = decodeAll(equation, items, outcomes);

        // So that nobody chooses which items come first, or meet in a group.
        Coins coins = new Coins(random);
        coins.shuffle(decoded);

        List<C> all = decoded.stream().map(Decoded::claim).toList();
        Membership.Result membership =
                Membership.test(all.stream().map(Claim::points).toList(), equation.weighedPoints(all), coins);
        List<Decoded<C>> members = new ArrayList<>();
        for (int i = 0; i < decoded.size(); i++) {
            if (membership.outsiders().get(i)) {
                outcomes[decoded.get(i).index] = OUTSIDE_G1;
            } else {
                members.add(decoded.get(i));
            }
        }

        List<C> claims = members.stream().map(Decoded::claim).toList();
        int[] admitted = IntStream.range(0, claims.size())
                .filter(i -> equation.admits(claims.get(i)))
                .toArray();
        Weighted<C> weighted = new Weighted<>(claims, membership.weighing()).select(IntStream.of(admitted));
        equation.prepare(weighted.claims());
        BitSet holding = new BitSet();
        new Search<>(equation, weighted, count, membership.saving())
                .run().stream().forEach(i -> holding.set(admitted[i]));
        for (int i = 0; i < members.size(); i++) {
            outcomes[members.get(i).index] =
                    Outcome.of(holding.get(i), claims.get(i).defect());
        }
        return List.of(outcomes);
    }

    /** Sets the outcome of each item that doesn't decode. */
    private static <I, C extends Claim> List<Decoded<C>> decodeAll(
            Equation<I, C, ?> equation, IntFunction<I> items, Outcome[] outcomes) {
        List<Decoded<C>> decoded = new ArrayList<>();
        for (int from = 0; from < outcomes.length; from += DECODED_TOGETHER) {
            List<I> some = IntStream.range(from, Math.min(outcomes.length, from + DECODED_TOGETHER))
                    .mapToObj(items)
                    .toList();
            Function<I, C> decoder =
                    outcomes.length < FEWEST_DECODED_TOGETHER ? equation::decode : equation.decoderFor(some);
            for (int i = 0; i < some.size(); i++) {
                try {
                    decoded.add(new Decoded<>(from + i, decoder.apply(some.get(i))));
                } catch (BadElementException e) {
                    outcomes[from + i] = Outcome.of(false, e.getMessage());
                }
            }
        }
        return decoded;
    }

    private record Decoded<C>(int index, C claim) {}
}
