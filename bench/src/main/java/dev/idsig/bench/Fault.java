package dev.idsig.bench;

import dev.idsig.Status;
import java.math.BigInteger;
import java.util.Arrays;
import org.bouncycastle.util.BigIntegers;

/** What is wrong with a bad item. A bad point is the signature's first, where a single check finds it soonest. */
public enum Fault {
    FORGED("forged"),
    BAD_ENCODING("badly encoded"),
    OFF_CURVE("off the curve"),
    OUTSIDE_SUBGROUP("outside the subgroup");

    /** y² = x³ + ax + b modulo p, whose encoded points end with x. */
    private record Curve(BigInteger p, int a, BigInteger b, int pointBytes) {
        boolean hasPointAt(BigInteger x) {
            BigInteger square = x.pow(3).add(x.multiply(BigInteger.valueOf(a))).add(b);
            return square.modPow(p.shiftRight(1), p).equals(BigInteger.ONE);
        }
    }

    private static final Curve BLS12_381 = new Curve(
            new BigInteger(
                    "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
                    16),
            0,
            BigInteger.valueOf(4),
            48);
    private static final Curve P256 = new Curve(
            new BigInteger("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff", 16),
            -3,
            new BigInteger("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b", 16),
            33);

    public final String title;

    Fault(String title) {
        this.title = title;
    }

    /** P-256 has prime order, so none of its points is outside the subgroup. */
    public boolean appliesTo(Workload workload) {
        return this != OUTSIDE_SUBGROUP || workload != Workload.VBNN;
    }

    Status status() {
        return this == FORGED ? Status.INVALID : Status.MALFORMED;
    }

    byte[] message(byte[] signed) {
        return this == FORGED ? new byte[signed.length] : signed;
    }

    /** Each bad point comes from the good one, so no two are alike, and no cache can answer for them. */
    byte[] signature(Workload workload, byte[] good) {
        if (this == FORGED) {
            return good;
        }
        Curve curve = workload == Workload.VBNN ? P256 : BLS12_381;
        int start = 16
                + switch (workload.scheme) {
                    case HESS -> 288;
                    case CYH -> 2;
                    case CHCH, WATERS, VBNN -> 0;
                };
        int bits = curve.p.bitLength();
        BigInteger encoded = new BigInteger(1, Arrays.copyOfRange(good, start, start + curve.pointBytes));
        BigInteger flags = encoded.shiftRight(bits).shiftLeft(bits);
        BigInteger x = encoded.subtract(flags);
        if (this == BAD_ENCODING) {
            x = curve.p.add(x.shiftRight(bits / 2));
        } else {
            // Only one in 2¹²⁵ of BLS12-381's points is in G1, so the next one on the curve is outside it.
            do {
                x = x.add(BigInteger.ONE);
            } while (curve.hasPointAt(x) == (this == OFF_CURVE));
        }
        byte[] bad = good.clone();
        BigIntegers.asUnsignedByteArray(flags.add(x), bad, start, curve.pointBytes);
        return bad;
    }
}
