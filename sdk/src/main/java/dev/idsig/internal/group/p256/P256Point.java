package dev.idsig.internal.group.p256;

import dev.idsig.internal.group.BadElementException;
import dev.idsig.internal.group.Residual;
import dev.idsig.internal.group.SecretScalar;
import dev.idsig.internal.group.Terms;
import java.math.BigInteger;
import java.util.HexFormat;
import org.bouncycastle.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A point of y² = x³ − 3x + b in Jacobian coordinates. The curve's order is prime, so every point is in the group.
 * Points are public: only {@link #generatorTimes} may see a secret.
 */
public final class P256Point implements Residual<P256Point> {
    public static final int BYTES = 33;

    private static final Fp256 B =
            Fp256.of(new BigInteger("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b", 16));

    /** After a byte for its sign, as an x comes after one. */
    private static final byte[] PRIME = Fp256.P.toByteArray();

    static final P256Point NEUTRAL = new P256Point(Fp256.ONE, Fp256.ONE, Fp256.ZERO);

    public static final P256Point G = decode(
                    "G", HexFormat.of().parseHex("036b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296"))
            .prepared();

    final Fp256 x;
    final Fp256 y;

    /** The very object {@link Fp256#ONE} if the point is known to be affine. */
    final Fp256 z;

    /** P, 3P, 5P and so on, if prepared. */
    final P256Point @Nullable [] oddMultiples;

    P256Point(Fp256 x, Fp256 y, Fp256 z) {
        this(x, y, z, null);
    }

    private P256Point(Fp256 x, Fp256 y, Fp256 z, P256Point @Nullable [] oddMultiples) {
        this.x = x;
        this.y = y;
        this.z = z;
        this.oddMultiples = oddMultiples;
    }

    /** Reads the compressed form of SEC 1, which the neutral element lacks. */
    public static P256Point decode(String name, byte[] bytes) {
        if (!isCompressed(bytes)) {
            throw new BadElementException(name + " is not a compressed point: 02 or 03, then 32 bytes");
        }
        if (!hasXInRange(bytes)) {
            throw new BadElementException(name + " has an x that is not below the field's prime");
        }
        Fp256 x = Fp256.of(new BigInteger(1, bytes, 1, BYTES - 1));
        Fp256 square = x.squared().times(x).minus(x.times(3)).plus(B);
        Fp256 y = square.rootCandidate();
        if (!y.squared().minus(square).isZeroVarTime()) {
            throw offCurve(name);
        }
        return new P256Point(x, y.isOdd() == (bytes[0] == 3) ? y : y.times(-1), Fp256.ONE);
    }

    static boolean isCompressed(byte[] bytes) {
        return bytes.length == BYTES && (bytes[0] == 2 || bytes[0] == 3);
    }

    static boolean hasXInRange(byte[] compressed) {
        return java.util.Arrays.compareUnsigned(compressed, 1, BYTES, PRIME, 1, BYTES) < 0;
    }

    static BadElementException offCurve(String name) {
        return new BadElementException(name + " is not on the curve");
    }

    /** scalar·G in constant time, for a scalar that is not 0. */
    public static P256Point generatorTimes(SecretScalar scalar) {
        return GeneratorTable.times(scalar);
    }

    public static P256Point sumVarTime(Terms<P256Point> terms) {
        return P256Sums.sum(terms);
    }

    /** The same point, made cheaper to multiply at the price of about 10 KiB. */
    public P256Point prepared() {
        return new P256Point(x, y, z, P256Sums.affine(P256Sums.oddMultiples(this, 64)));
    }

    public byte[] encode() {
        P256Point affine = affine();
        return Arrays.prepend(affine.x.encode(), (byte) (affine.y.isOdd() ? 3 : 2));
    }

    @Override
    public boolean isNeutral() {
        return z.isZeroVarTime();
    }

    @Override
    public P256Point without(P256Point part) {
        return plusVarTime(part.negate());
    }

    P256Point negate() {
        return new P256Point(x, y.times(-1), z);
    }

    @SuppressWarnings("ReferenceEquality") // a mark, not a value
    boolean isAffine() {
        return z == Fp256.ONE;
    }

    P256Point affine() {
        return isAffine() ? this : affine(z.inverse());
    }

    P256Point affine(Fp256 zInverse) {
        Fp256 square = zInverse.squared();
        return new P256Point(x.times(square), y.times(square).times(zInverse), Fp256.ONE);
    }

    /** Right for the neutral element too, whose Z stays 0. */
    P256Point twice() {
        Fp256 zz = z.squared();
        Fp256 yy = y.squared();
        Fp256 s = x.times(yy).times(4);
        Fp256 m = x.minus(zz).times(x.plus(zz)).times(3);
        Fp256 x3 = m.squared().minus(s.times(2));
        return new P256Point(
                x3,
                m.times(s.minus(x3)).minus(yy.squared().times(8)),
                y.times(z).times(2));
    }

    /** Right for any two points. */
    P256Point plusVarTime(P256Point other) {
        if (isNeutral() || other.isNeutral()) {
            return isNeutral() ? other : this;
        }
        P256Point sum = plusDistinct(other);
        // Equal x gives Z = 0. Then X is the square of the difference in y, which tells P + P from P − P.
        return sum.isNeutral() && sum.x.isZeroVarTime() ? twice() : sum;
    }

    /** The chord formula. It is wrong if either point is neutral or both are equal, and never branches on a value. */
    P256Point plusDistinct(P256Point other) {
        Fp256 u1 = x;
        Fp256 s1 = y;
        Fp256 zProduct = z;
        if (!other.isAffine()) {
            Fp256 square = other.z.squared();
            u1 = x.times(square);
            s1 = y.times(square).times(other.z);
            zProduct = z.times(other.z);
        }
        Fp256 zz = z.squared();
        Fp256 h = other.x.times(zz).minus(u1);
        Fp256 r = other.y.times(zz).times(z).minus(s1);
        Fp256 hh = h.squared();
        Fp256 hhh = hh.times(h);
        Fp256 v = u1.times(hh);
        Fp256 x3 = r.squared().minus(hhh).minus(v.times(2));
        return new P256Point(x3, r.times(v.minus(x3)).minus(s1.times(hhh)), zProduct.times(h));
    }
}
