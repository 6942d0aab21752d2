package dev.idsig.internal.group.bls;

import static dev.idsig.internal.group.bls.Blst.FP;
import static dev.idsig.internal.group.bls.Blst.FP12;
import static dev.idsig.internal.group.bls.Blst.FP6;
import static dev.idsig.internal.group.bls.Encodings.FP_BYTES;

import com.sun.jna.Pointer;
import dev.idsig.internal.group.BadElementException;
import dev.idsig.internal.group.SecretScalar;
import java.util.Arrays;
import java.util.List;

/** A {@code blst_fp12} c0 + c1·w, whose twelve coefficients are in the wire format's order and fully reduced. */
final class BlstGt implements Gt {
    static final BlstGt ONE = new BlstGt(new Pointer(Blst.fp12_one()).getLongArray(0, FP12));

    private final long[] words;

    /** Then the element is the conjugate of its words, which it shares with its inverse. */
    private final boolean conjugated;

    BlstGt(long[] words) {
        this(words, false);
    }

    private BlstGt(long[] words, boolean conjugated) {
        this.words = words;
        this.conjugated = conjugated;
    }

    long put(Scratch s) {
        long address = s.put(words);
        if (conjugated) {
            Blst.fp12_conjugate(address);
        }
        return address;
    }

    /** R = (t + w)/(t − w), which is cyclotomic if R^(p⁴)·R = R^(p²). */
    static BlstGt decode(String name, byte[] bytes) {
        Encodings.requireTorusForm(name, bytes);
        try (Scratch s = Scratch.open()) {
            long encoded = s.put(bytes);
            long r = s.reserve(FP12);
            s.write(Scratch.at(r, 1, FP6), Arrays.copyOf(ONE.words, FP6));
            for (int offset = 0; offset < BYTES; offset += FP_BYTES) {
                Blst.fp_from_bendian(r + offset, encoded + offset);
            }
            long a = s.reserve(FP12);
            long b = s.reserve(FP12);
            divideByConjugate(r, a);

            Blst.fp12_frobenius_map(a, r, 2);
            Blst.fp12_frobenius_map(b, a, 2);
            Blst.fp12_mul(b, b, r);
            if (!Blst.fp12_is_equal(a, b)) {
                throw BadElementException.outsideSubgroup(name);
            }
            return new BlstGt(s.words(r, FP12));
        }
    }

    /** f/conj(f), for an f that is not 0 and that makes this cyclotomic. */
    static BlstGt overConjugate(long[] f) {
        try (Scratch s = Scratch.open()) {
            long r = s.put(f);
            divideByConjugate(r, s.reserve(FP12));
            return new BlstGt(s.words(r, FP12));
        }
    }

    private static void divideByConjugate(long f, long spare) {
        Blst.fp12_inverse(spare, f);
        Blst.fp12_conjugate(spare);
        Blst.fp12_mul(f, f, spare);
    }

    /** The conjugated factors come first, so that one conjugation serves them all. */
    static Gt product(List<Gt> factors) {
        if (factors.size() < 2) {
            return factors.isEmpty() ? ONE : factors.get(0);
        }
        try (Scratch s = Scratch.open()) {
            long product = s.reserve(FP12);
            long factor = s.reserve(FP12);
            boolean started = false;
            for (boolean conjugates : new boolean[] {true, false}) {
                for (Gt next : factors) {
                    if (((BlstGt) next).conjugated == conjugates) {
                        s.write(started ? factor : product, ((BlstGt) next).words);
                        if (started) {
                            Blst.fp12_mul(product, product, factor);
                        }
                        started = true;
                    }
                }
                if (conjugates && started) {
                    Blst.fp12_conjugate(product);
                }
            }
            return new BlstGt(s.words(product, FP12));
        }
    }

    /** t = (1 + c0)/c1. */
    @Override
    public byte[] encode() {
        try (Scratch s = Scratch.open()) {
            long[] own = s.words(put(s), FP12);
            long t = s.put(Arrays.copyOf(Arrays.copyOf(own, FP6), FP12));
            long c1 = s.put(Arrays.copyOf(Arrays.copyOfRange(own, FP6, FP12), FP12));
            long inverse = s.reserve(FP12);
            Blst.fp_add(t, t, s.put(Arrays.copyOf(ONE.words, FP)));
            Blst.fp12_inverse(inverse, c1);
            Blst.fp12_mul(t, t, inverse);
            long out = s.reserve(FP6);
            for (int offset = 0; offset < BYTES; offset += FP_BYTES) {
                Blst.bendian_from_fp(out + offset, t + offset);
            }
            return s.bytes(out, BYTES);
        }
    }

    @Override
    public Gt times(Gt other) {
        return isNeutral() ? other : other.isNeutral() ? this : product(List.of(this, other));
    }

    @Override
    public Gt squared() {
        try (Scratch s = Scratch.open()) {
            long square = put(s);
            Blst.fp12_cyclotomic_sqr(square, square);
            return new BlstGt(s.words(square, FP12));
        }
    }

    @Override
    public Gt inverse() {
        return new BlstGt(words, !conjugated);
    }

    /** Four bits at a time. Every step reads the whole table of small powers, and multiplies even by 1. */
    @Override
    public Gt pow(SecretScalar exponent) {
        long[] chosen = new long[FP12];
        try (Scratch s = Scratch.open()) {
            long base = put(s);
            long factor = ONE.put(s);
            long[][] powers = new long[16][];
            for (int i = 0; i < powers.length; i++) {
                powers[i] = s.words(factor, FP12);
                Blst.fp12_mul(factor, factor, base);
            }
            long result = ONE.put(s);
            for (int bit = 252; bit >= 0; bit -= 4) {
                int digit = exponent.limb(bit / 32) >>> (bit % 32) & 15;
                for (int i = 0; i < powers.length; i++) {
                    long mask = ((i ^ digit) - 1L) >> 63;
                    for (int word = 0; word < FP12; word++) {
                        chosen[word] ^= (chosen[word] ^ powers[i][word]) & mask;
                    }
                }
                for (int i = 0; i < 4; i++) {
                    Blst.fp12_cyclotomic_sqr(result, result);
                }
                s.write(factor, chosen);
                Blst.fp12_mul(result, result, factor);
            }
            return new BlstGt(s.words(result, FP12));
        } finally {
            Arrays.fill(chosen, 0);
        }
    }

    @Override
    public boolean isNeutral() {
        return Arrays.equals(words, ONE.words);
    }

    @Override
    public boolean inSubgroup() {
        try (Scratch s = Scratch.open()) {
            return Blst.fp12_in_group(put(s));
        }
    }
}
