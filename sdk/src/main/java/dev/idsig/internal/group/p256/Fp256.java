package dev.idsig.internal.group.p256;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/**
 * The field of P-256, p = 2²⁵⁶ − 2²²⁴ + 2¹⁹² + 2⁹⁶ − 1, on 64-bit words. Bouncy Castle's has 32-bit words and branches
 * on values; nothing here does, except where a name ends in {@code VarTime}.
 *
 * <p>An element x is held as x·2²⁶⁰ mod p in five limbs of 52 bits. Every operation keeps this invariant: the lower
 * four limbs are in [0, 2⁵²), the top one is signed, and the value is strictly between −p and 2p.
 */
final class Fp256 {
    static final BigInteger P = new BigInteger("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff", 16);

    /** How many words of 64 bits the kernel takes for an element. */
    static final int WORDS = 4;

    private static final long MASK = (1L << 52) - 1;
    private static final Fp256 RAW_P = raw(P);
    private static final Fp256 RAW_ONE = raw(BigInteger.ONE);
    private static final Fp256 RAW_R_SQUARED = raw(BigInteger.ONE.shiftLeft(520).mod(P));

    static final Fp256 ZERO = raw(BigInteger.ZERO);
    static final Fp256 ONE = of(BigInteger.ONE);

    private final long l0;
    private final long l1;
    private final long l2;
    private final long l3;
    private final long l4;

    private Fp256(long l0, long l1, long l2, long l3, long l4) {
        this.l0 = l0;
        this.l1 = l1;
        this.l2 = l2;
        this.l3 = l3;
        this.l4 = l4;
    }

    /** For a public value in [0, p). */
    static Fp256 of(BigInteger value) {
        return raw(value).times(RAW_R_SQUARED);
    }

    private static Fp256 raw(BigInteger x) {
        return new Fp256(limb(x, 0), limb(x, 1), limb(x, 2), limb(x, 3), limb(x, 4));
    }

    private static long limb(BigInteger x, int index) {
        return x.shiftRight(52 * index).longValue() & MASK;
    }

    /** From x·2²⁶⁰ mod p, with the least significant word first. */
    static Fp256 ofWords(long[] w) {
        return new Fp256(
                w[0] & MASK,
                (w[0] >>> 52 | w[1] << 12) & MASK,
                (w[1] >>> 40 | w[2] << 24) & MASK,
                (w[2] >>> 28 | w[3] << 36) & MASK,
                w[3] >>> 16);
    }

    /** What {@link #ofWords} takes. */
    long[] wordsVarTime() {
        Fp256 x = plusPrimes(l4 < 0 ? 1 : -1);
        x = x.l4 < 0 ? this : x;
        return new long[] {
            x.l0 | x.l1 << 52, x.l1 >>> 12 | x.l2 << 40, x.l2 >>> 24 | x.l3 << 28, x.l3 >>> 36 | x.l4 << 16
        };
    }

    private Fp256 plusPrimes(int k) {
        return carry(l0 + k * RAW_P.l0, l1 + k * RAW_P.l1, l2 + k * RAW_P.l2, l3 + k * RAW_P.l3, l4 + k * RAW_P.l4);
    }

    /** The value in [0, p), as 32 big-endian bytes. */
    byte[] encode() {
        Fp256 x = times(RAW_ONE); // in [0, p], and p only for zero
        x = select(x.differenceFrom(RAW_P), x, ZERO);
        return ByteBuffer.allocate(32)
                .putLong(x.l4 << 16 | x.l3 >>> 36)
                .putLong(x.l3 << 28 | x.l2 >>> 24)
                .putLong(x.l2 << 40 | x.l1 >>> 12)
                .putLong(x.l1 << 52 | x.l0)
                .array();
    }

    boolean isOdd() {
        return (encode()[31] & 1) == 1;
    }

    boolean isZeroVarTime() {
        return differenceFrom(ZERO) == 0 || differenceFrom(RAW_P) == 0;
    }

    private long differenceFrom(Fp256 b) {
        return (l0 ^ b.l0) | (l1 ^ b.l1) | (l2 ^ b.l2) | (l3 ^ b.l3) | (l4 ^ b.l4);
    }

    /** {@code condition != 0 ? a : b}, without a branch. */
    static Fp256 select(long condition, Fp256 a, Fp256 b) {
        long mask = (condition | -condition) >> 63;
        return new Fp256(
                (a.l0 & mask) | (b.l0 & ~mask),
                (a.l1 & mask) | (b.l1 & ~mask),
                (a.l2 & mask) | (b.l2 & ~mask),
                (a.l3 & mask) | (b.l3 & ~mask),
                (a.l4 & mask) | (b.l4 & ~mask));
    }

    Fp256 plus(Fp256 b) {
        return fold(l0 + b.l0, l1 + b.l1, l2 + b.l2, l3 + b.l3, l4 + b.l4);
    }

    Fp256 minus(Fp256 b) {
        return fold(l0 - b.l0, l1 - b.l1, l2 - b.l2, l3 - b.l3, l4 - b.l4);
    }

    /** For a factor of at most 8 in size. */
    Fp256 times(int factor) {
        return fold(l0 * factor, l1 * factor, l2 * factor, l3 * factor, l4 * factor);
    }

    /** Takes away t·p, t being what lies above bit 256. That leaves a value within 2²³⁰ of [0, 2²⁵⁶). */
    private static Fp256 fold(long c0, long c1, long c2, long c3, long c4) {
        long t = c4 >> 48;
        return carry(c0 + t, c1 - (t << 44), c2, c3 - (t << 36), c4 - (t << 48) + (t << 16));
    }

    private static Fp256 carry(long c0, long c1, long c2, long c3, long c4) {
        c1 += c0 >> 52;
        c2 += c1 >> 52;
        c3 += c2 >> 52;
        return new Fp256(c0 & MASK, c1 & MASK, c2 & MASK, c3 & MASK, c4 + (c3 >> 52));
    }

    Fp256 times(Fp256 b) {
        long a0 = l0 << 6;
        long a1 = l1 << 6;
        long a2 = l2 << 6;
        long a3 = l3 << 6;
        long a4 = l4 << 6;
        long b0 = b.l0 << 6;
        long b1 = b.l1 << 6;
        long b2 = b.l2 << 6;
        long b3 = b.l3 << 6;
        long b4 = b.l4 << 6;
        return reduce(
                low(a0, b0),
                low(a0, b1) + low(a1, b0) + high(a0, b0),
                low(a0, b2) + low(a1, b1) + low(a2, b0) + high(a0, b1) + high(a1, b0),
                low(a0, b3) + low(a1, b2) + low(a2, b1) + low(a3, b0) + high(a0, b2) + high(a1, b1) + high(a2, b0),
                low(a0, b4)
                        + low(a1, b3)
                        + low(a2, b2)
                        + low(a3, b1)
                        + low(a4, b0)
                        + high(a0, b3)
                        + high(a1, b2)
                        + high(a2, b1)
                        + high(a3, b0),
                low(a1, b4)
                        + low(a2, b3)
                        + low(a3, b2)
                        + low(a4, b1)
                        + high(a0, b4)
                        + high(a1, b3)
                        + high(a2, b2)
                        + high(a3, b1)
                        + high(a4, b0),
                low(a2, b4) + low(a3, b3) + low(a4, b2) + high(a1, b4) + high(a2, b3) + high(a3, b2) + high(a4, b1),
                low(a3, b4) + low(a4, b3) + high(a2, b4) + high(a3, b3) + high(a4, b2),
                low(a4, b4) + high(a3, b4) + high(a4, b3),
                high(a4, b4));
    }

    Fp256 squared() {
        long a0 = l0 << 6;
        long a1 = l1 << 6;
        long a2 = l2 << 6;
        long a3 = l3 << 6;
        long a4 = l4 << 6;
        long d0 = 2 * a0;
        long d1 = 2 * a1;
        long d2 = 2 * a2;
        long d3 = 2 * a3;
        return reduce(
                low(a0, a0),
                low(d0, a1) + high(a0, a0),
                low(d0, a2) + low(a1, a1) + high(d0, a1),
                low(d0, a3) + low(d1, a2) + high(d0, a2) + high(a1, a1),
                low(d0, a4) + low(d1, a3) + low(a2, a2) + high(d0, a3) + high(d1, a2),
                low(d1, a4) + low(d2, a3) + high(d0, a4) + high(d1, a3) + high(a2, a2),
                low(d2, a4) + low(a3, a3) + high(d1, a4) + high(d2, a3),
                low(d3, a4) + high(d2, a4) + high(a3, a3),
                low(a4, a4) + high(d3, a4),
                high(a4, a4));
    }

    /** With both limbs shifted left by 6, the halves of the 128-bit product are those of theirs, cut at bit 52. */
    private static long low(long a, long b) {
        return (a * b) >>> 12;
    }

    private static long high(long a, long b) {
        return Math.multiplyHigh(a, b);
    }

    /**
     * Montgomery reduction. As p ≡ −1 mod 2⁵², adding m·p clears a limb m. A product is between −2p² and 4p², and p is
     * below 2²⁶⁰/16, so the result is between −p/8 and 5p/4.
     */
    private static Fp256 reduce(
            long c0, long c1, long c2, long c3, long c4, long c5, long c6, long c7, long c8, long c9) {
        long m = c0 & MASK;
        c1 += (c0 >> 52) + (m << 44 & MASK);
        c2 += m >>> 8;
        c3 += m << 36 & MASK;
        c4 += (m >>> 16) - (m << 16 & MASK) + (m << 48 & MASK);
        c5 += (m >>> 4) - (m >>> 36);

        m = c1 & MASK;
        c2 += (c1 >> 52) + (m << 44 & MASK);
        c3 += m >>> 8;
        c4 += m << 36 & MASK;
        c5 += (m >>> 16) - (m << 16 & MASK) + (m << 48 & MASK);
        c6 += (m >>> 4) - (m >>> 36);

        m = c2 & MASK;
        c3 += (c2 >> 52) + (m << 44 & MASK);
        c4 += m >>> 8;
        c5 += m << 36 & MASK;
        c6 += (m >>> 16) - (m << 16 & MASK) + (m << 48 & MASK);
        c7 += (m >>> 4) - (m >>> 36);

        m = c3 & MASK;
        c4 += (c3 >> 52) + (m << 44 & MASK);
        c5 += m >>> 8;
        c6 += m << 36 & MASK;
        c7 += (m >>> 16) - (m << 16 & MASK) + (m << 48 & MASK);
        c8 += (m >>> 4) - (m >>> 36);

        m = c4 & MASK;
        c5 += (c4 >> 52) + (m << 44 & MASK);
        c6 += m >>> 8;
        c7 += m << 36 & MASK;
        c8 += (m >>> 16) - (m << 16 & MASK) + (m << 48 & MASK);
        c9 += (m >>> 4) - (m >>> 36);
        return carry(c5, c6, c7, c8, c9);
    }

    /** x^(p − 2), which is 0 for 0. */
    Fp256 inverse() {
        Fp256 ones30 = ones(30);
        Fp256 ones32 = ones30.shifted(2).times(ones(2));
        Fp256 x = ones32.shifted(32).times(this).shifted(128).times(ones32);
        return x.shifted(32).times(ones32).shifted(30).times(ones30).shifted(2).times(this);
    }

    /** x^((p + 1)/4): a square root, if there is one. */
    Fp256 rootCandidate() {
        return ones(32).shifted(32).times(this).shifted(96).times(this).shifted(94);
    }

    /** x^(2^count − 1). */
    private Fp256 ones(int count) {
        if (count == 1) {
            return this;
        }
        Fp256 half = ones(count / 2);
        Fp256 even = half.shifted(count / 2).times(half);
        return count % 2 == 0 ? even : even.squared().times(this);
    }

    /** x^(2^count). */
    private Fp256 shifted(int count) {
        Fp256 x = this;
        for (int i = 0; i < count; i++) {
            x = x.squared();
        }
        return x;
    }
}
