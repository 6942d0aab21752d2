package dev.idsig.internal.group.bls;

import com.sun.jna.Platform;
import dev.idsig.internal.group.NativeLibraries;
import java.io.IOException;

/**
 * blst's C functions, named as in {@code blst.h} less the prefix {@code blst_}. Every {@code long} is a
 * {@code size_t} or an address within a {@link Scratch}; the first address is the output. Sizes count 64-bit words.
 */
final class Blst {
    static final int FP = 6;
    static final int P1_AFFINE = 2 * FP;
    static final int P1 = 3 * FP;
    static final int P2_AFFINE = 4 * FP;
    static final int P2 = 6 * FP;
    static final int FP6 = 6 * FP;
    static final int FP12 = 12 * FP;
    static final int LINES = 68 * FP6;

    static final int SUCCESS = 0;
    static final int POINT_NOT_IN_GROUP = 3;

    private Blst() {}

    /** Binds every function below, or throws {@link UnsatisfiedLinkError} if one is missing. */
    static void link() throws IOException {
        String library = switch (Platform.RESOURCE_PREFIX) {
            case "linux-x86-64" -> "Linux-amd64/libblst.so";
            case "linux-aarch64" -> "Linux-aarch64/libblst.so";
            case "darwin-x86-64" -> "Mac-x86_64/libblst.dylib";
            case "darwin-aarch64" -> "Mac-aarch64/libblst.dylib";
            default -> throw new UnsatisfiedLinkError("no build for " + Platform.RESOURCE_PREFIX);
        };
        NativeLibraries.link(Blst.class, "blst_", "blst/" + library);
    }

    static native void fp_add(long out, long a, long b);

    static native void fp_cneg(long out, long a, boolean negate);

    static native void fp_mul(long out, long a, long b);

    static native void fp_from_bendian(long out, long bytes);

    static native void bendian_from_fp(long out, long a);

    static native int p1_uncompress(long affine, long bytes);

    static native void p1_compress(long out, long p);

    static native void p1_add_or_double(long out, long a, long b);

    static native void p1_add_or_double_affine(long out, long a, long affine);

    static native void p1_double(long out, long a);

    static native void p1_cneg(long p, boolean negate);

    static native void p1_mult(long out, long p, long scalar, long bits);

    static native boolean p1_in_g1(long p);

    static native void p1_to_affine(long affine, long p);

    static native void p1s_to_affine(long affines, long points, long count);

    static native void p1s_add(long out, long affines, long count);

    static native long p1s_mult_pippenger_scratch_sizeof(long count);

    static native void p1s_mult_pippenger(long out, long affines, long count, long scalars, long bits, long scratch);

    static native void hash_to_g1(
            long out, long message, long messageLength, long dst, long dstLength, long prefix, long prefixLength);

    static native int p2_uncompress(long affine, long bytes);

    static native void p2_affine_compress(long out, long affine);

    static native boolean p2_affine_in_g2(long affine);

    static native void p2_from_affine(long out, long affine);

    static native void p2_to_affine(long affine, long p);

    static native void p2_add_or_double_affine(long out, long a, long affine);

    static native void fp2_cneg(long out, long a, boolean negate);

    static native void hash_to_g2(
            long out, long message, long messageLength, long dst, long dstLength, long prefix, long prefixLength);

    static native void p2_mult(long out, long p, long scalar, long bits);

    static native long p2s_mult_pippenger_scratch_sizeof(long count);

    static native void p2s_mult_pippenger(long out, long affines, long count, long scalars, long bits, long scratch);

    static native void precompute_lines(long lines, long p2Affine);

    static native void miller_loop_lines(long out, long lines, long p1Affine);

    static native void miller_loop_n(long out, long p2Affines, long p1Affines, long count);

    static native void final_exp(long out, long f);

    static native void fp12_mul(long out, long a, long b);

    static native void fp12_cyclotomic_sqr(long out, long a);

    static native void fp12_conjugate(long a);

    static native void fp12_inverse(long out, long a);

    static native void fp12_frobenius_map(long out, long a, long power);

    static native boolean fp12_is_equal(long a, long b);

    static native boolean fp12_in_group(long a);

    /** These three return the address of a constant. */
    static native long fp12_one();

    static native long p1_generator();

    static native long p2_affine_generator();
}
