package dev.idsig.internal.batch;

import static dev.idsig.internal.group.Order.BLS12_381;

import dev.idsig.internal.batch.Equation.Claim;
import dev.idsig.internal.group.Terms;
import dev.idsig.internal.group.bls.Bls12;
import dev.idsig.internal.group.bls.G1;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Claims that are tested together, each with its weight δ. */
public final class Weighted<C extends Claim> {
    private final List<C> claims;
    private final Weighing weighing;

    /** The claims that are in the weighing's sums but not among these, with their weights. */
    private final List<Map.Entry<C, BigInteger>> leftOut;

    Weighted(List<C> claims, Weighing weighing) {
        this(claims, weighing, List.of());
    }

    private Weighted(List<C> claims, Weighing weighing, List<Map.Entry<C, BigInteger>> leftOut) {
        this.claims = claims;
        this.weighing = weighing;
        this.leftOut = leftOut;
    }

    public List<C> claims() {
        return claims;
    }

    public void forEach(BiConsumer<C, BigInteger> action) {
        for (int i = 0; i < claims.size(); i++) {
            action.accept(claims.get(i), weighing.weights().get(i));
        }
    }

    /** Σ δ·P, where P is at this position of each claim's {@link Claim#points}. More terms may be added to it. */
    public Terms<G1> terms(int position) {
        return terms(position, position + 1);
    }

    /** The same, where P is the sum of each claim's points from this position on. */
    public Terms<G1> termsFrom(int position) {
        return terms(position, Integer.MAX_VALUE);
    }

    private Terms<G1> terms(int from, int to) {
        Terms<G1> terms = new Terms<>(BLS12_381);
        int rest = Math.max(from, Math.min(to, weighing.sums().size()));
        for (int i = from; i < rest; i++) {
            terms.add(BigInteger.ONE, weighing.sums().get(i));
            for (Map.Entry<C, BigInteger> other : leftOut) {
                terms.add(other.getValue(), other.getKey().points().get(i).negate());
            }
        }
        forEach((claim, delta) -> {
            List<G1> points =
                    claim.points().subList(rest, Math.min(to, claim.points().size()));
            if (!points.isEmpty()) {
                terms.add(
                        delta,
                        points.size() == 1 ? points.get(0) : Bls12.active().sumVarTime(points));
            }
        });
        return terms;
    }

    /** The claims that pass, with the weights they had. */
    public Weighted<C> only(Predicate<C> test) {
        return select(IntStream.range(0, claims.size()).filter(i -> test.test(claims.get(i))));
    }

    Weighted<C> range(int from, int to) {
        return select(IntStream.range(from, to));
    }

    /** A large selection keeps the sums, since taking the few others out of them is less work than summing anew. */
    Weighted<C> select(IntStream positions) {
        BitSet kept = positions.collect(BitSet::new, BitSet::set, BitSet::or);
        if (kept.cardinality() == claims.size()) {
            return this;
        }
        List<C> selected = kept.stream().mapToObj(claims::get).toList();
        List<BigInteger> weights =
                kept.stream().mapToObj(weighing.weights()::get).toList();
        if (weighing.sums().isEmpty() || 4 * (leftOut.size() + claims.size() - selected.size()) > selected.size()) {
            return new Weighted<>(selected, new Weighing(weights, List.of()));
        }
        List<Map.Entry<C, BigInteger>> others = new ArrayList<>(leftOut);
        IntStream.range(0, claims.size())
                .filter(i -> !kept.get(i))
                .forEach(i ->
                        others.add(Map.entry(claims.get(i), weighing.weights().get(i))));
        return new Weighted<>(selected, new Weighing(weights, weighing.sums()), others);
    }
}
