package dev.idsig.internal.group.bls;

import static dev.idsig.internal.group.bls.Blst.FP;
import static dev.idsig.internal.group.bls.Blst.P1;
import static dev.idsig.internal.group.bls.Blst.P1_AFFINE;

import com.sun.jna.Pointer;
import dev.idsig.internal.group.BadElementException;
import dev.idsig.internal.group.SecretScalar;
import java.util.Arrays;
import java.util.List;

/** A {@code blst_p1}: Jacobian X, Y, Z. When Z is 1, its first two coordinates are a {@code blst_p1_affine}. */
final class BlstG1 implements G1 {
    private static final long[] ONE = new Pointer(Blst.fp12_one()).getLongArray(0, FP);
    private static final long[] ZERO = new long[FP];

    /** The effective cofactor 1 − z, of 64 bits. */
    private static final long COFACTOR = 0xd201000000010001L;

    /** Replaced, at most, by the same point with Z = 1. */
    private volatile long[] words;

    BlstG1(long[] words) {
        this.words = words;
    }

    static BlstG1 generator() {
        return new BlstG1(new Pointer(Blst.p1_generator()).getLongArray(0, P1));
    }

    static BlstG1 neutral() {
        return new BlstG1(new long[P1]);
    }

    static BlstG1 decode(String name, byte[] bytes) {
        Encodings.requireCompressedPoint(name, bytes, BYTES);
        try (Scratch s = Scratch.open()) {
            long affine = s.reserve(P1_AFFINE);
            return switch (Blst.p1_uncompress(affine, s.put(bytes))) {
                case Blst.SUCCESS -> new BlstG1(fromAffine(s, affine));
                case Blst.POINT_NOT_IN_GROUP -> throw BadElementException.outsideSubgroup(name);
                default -> throw Encodings.offCurve(name);
            };
        }
    }

    static BlstG1 hash(byte[] dst, byte[] message) {
        try (Scratch s = Scratch.open(((long) dst.length + message.length) / Long.BYTES)) {
            long out = s.reserve(P1);
            Blst.hash_to_g1(out, s.put(message), message.length, s.put(dst), dst.length, 0, 0);
            return new BlstG1(s.words(out, P1));
        }
    }

    /** Gives Z = 1 to all but the neutral ones, with one shared inversion. They keep it, so it is paid for once. */
    static void normalizeVarTime(List<G1> points) {
        List<BlstG1> pending = points.stream()
                .map(BlstG1.class::cast)
                .filter(point -> !point.hasZ(ONE) && !point.hasZ(ZERO))
                .toList();
        if (pending.isEmpty()) {
            return;
        }
        try (Scratch s = Scratch.open((long) pending.size() * (P1 + P1_AFFINE))) {
            long first = s.put(pending, BlstG1::wordsOf, P1);
            long affine = s.reserve(pending.size() * P1_AFFINE);
            Blst.p1s_to_affine(affine, s.array(first), pending.size());
            for (BlstG1 point : pending) {
                point.words = fromAffine(s, affine);
                affine += Long.BYTES * P1_AFFINE;
            }
        }
    }

    private static long[] fromAffine(Scratch s, long affine) {
        long[] words = new long[P1];
        s.read(affine, words, P1_AFFINE);
        System.arraycopy(ONE, 0, words, P1_AFFINE, FP);
        return words;
    }

    /** Takes over an array with x and y, which are both 0 for the neutral element, and room for Z. */
    static BlstG1 ofAffineVarTime(long[] words) {
        if (!Arrays.equals(words, FP, P1_AFFINE, ZERO, 0, FP)) {
            System.arraycopy(ONE, 0, words, P1_AFFINE, FP);
        }
        return new BlstG1(words);
    }

    private boolean hasZ(long[] z) {
        long[] own = words;
        long difference = 0;
        for (int i = 0; i < FP; i++) {
            difference |= own[P1_AFFINE + i] ^ z[i];
        }
        return difference == 0;
    }

    @Override
    public boolean isNeutral() {
        return hasZ(ZERO);
    }

    long put(Scratch s) {
        return s.put(words);
    }

    /** They start with a {@code blst_p1_affine} if {@link #normalizeVarTime} has seen the point and it is not neutral. */
    static long[] wordsOf(G1 point) {
        return ((BlstG1) point).words;
    }

    /** Writes a {@code blst_p1_affine} at the address given, in constant time. */
    void toAffine(Scratch s, long affine) {
        Blst.p1_to_affine(affine, s.put(words));
    }

    @Override
    public G1 plus(G1 other) {
        try (Scratch s = Scratch.open()) {
            long sum = s.put(words);
            Blst.p1_add_or_double(sum, sum, s.put(((BlstG1) other).words));
            return new BlstG1(s.words(sum, P1));
        }
    }

    /** Takes any point of the curve into G1, as RFC 9380 does. It only adds, since blst multiplies wrongly outside G1. */
    G1 clearCofactor() {
        try (Scratch s = Scratch.open()) {
            long point = s.put(words);
            long multiple = s.put(words);
            for (int bit = Long.SIZE - 2; bit >= 0; bit--) {
                Blst.p1_double(multiple, multiple);
                if ((COFACTOR >>> bit & 1) == 1) {
                    Blst.p1_add_or_double(multiple, multiple, point);
                }
            }
            return new BlstG1(s.words(multiple, P1));
        }
    }

    @Override
    public G1 negate() {
        try (Scratch s = Scratch.open()) {
            long point = s.put(words);
            Blst.p1_cneg(point, true);
            return new BlstG1(s.words(point, P1));
        }
    }

    @Override
    public G1 times(SecretScalar scalar) {
        try (Scratch s = Scratch.open()) {
            long out = s.reserve(P1);
            Blst.p1_mult(out, s.put(words), s.putNonZero(scalar), 255);
            return new BlstG1(s.words(out, P1, scalar.nonZeroMask()));
        }
    }

    @Override
    public boolean inSubgroup() {
        try (Scratch s = Scratch.open()) {
            return isNeutral() || Blst.p1_in_g1(s.put(words));
        }
    }

    @Override
    public byte[] encode() {
        try (Scratch s = Scratch.open()) {
            long out = s.reserve(FP);
            Blst.p1_compress(out, s.put(words));
            return s.bytes(out, BYTES);
        }
    }

    @Override
    public void close() {
        Arrays.fill(words, 0);
    }
}
