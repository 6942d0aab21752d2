package dev.idsig.internal.group.kernel;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.idsig.internal.group.Sha256;
import dev.idsig.internal.group.kernel.BatchKernel.Operation;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * The test that a kernel must pass before it is used: every operation on fixed input, with a digest of all the output.
 * Its points fill more than one vector, and some are refused, outside G1, neutral, equal and opposite.
 */
final class KnownAnswers {
    private static final String DIGEST = "21c64cc1c03c42de06f05c1c6f08f3b5e86964a5374d5d48d400ab9a4bb55ec1";
    private static final int COUNT = 12;
    private static final byte[] NONE = {};

    /** A little-endian scalar that takes any point into G1. */
    private static final byte[] COFACTOR = HexFormat.of().parseHex("01000100000001d2");

    /** t0 = 1/3 and t1 = 1 make a cyclotomic element. */
    private static final byte[] ONE_THIRD = HexFormat.of()
            .parseHex("11560bf17baa99bc32126fced787c88f984f87adf7ae0c7f9a208c6b4f20a418"
                    + "1472aaa9cb8d555526a9ffffffffc71d");

    private final BatchKernel kernel;
    private final MessageDigest outputs = Sha256.newDigest();

    private KnownAnswers(BatchKernel kernel) {
        this.kernel = kernel;
    }

    static boolean areGivenBy(BatchKernel kernel) {
        try {
            return new KnownAnswers(kernel).digest().equals(DIGEST);
        } catch (IllegalArgumentException | IllegalStateException refusedItsOwnOutput) {
            return false;
        }
    }

    private String digest() {
        byte[] scalars = arbitrary(32, 0xff, 0);
        byte[] hashed = run(Operation.G1_MAP, arbitrary(128, 0xff, 0), NONE, 96 * COUNT);
        byte[] member = run(Operation.G1_SUM, Arrays.copyOf(hashed, 96), Arrays.copyOf(COFACTOR, 32), 96);
        byte[] points = run(Operation.G1_DECOMPRESS, arbitrary(48, 0x2f, 0x80), NONE, 96 * COUNT);
        for (int i = 0; i < COUNT; i += 3) {
            System.arraycopy(member, 0, points, 96 * i, 96);
        }
        run(Operation.G1_TEST, points, NONE, COUNT);
        run(Operation.G1_SUM, points, scalars, 96);
        byte[] draws = arbitrary(8, 0xff, 0);
        for (int i = 0; i < draws.length; i++) {
            draws[i] = (byte) (draws[i] % 5);
        }
        run(Operation.G1_TERNARY_SUMS, points, draws, 96 * 8 * 2);

        points = run(Operation.P256_DECOMPRESS, arbitrary(33, 1, 2), NONE, 64 * COUNT);
        run(Operation.P256_SUM, points, scalars, 64);

        byte[] torusForms = new byte[2 * 288];
        System.arraycopy(ONE_THIRD, 0, torusForms, 0, 48);
        torusForms[3 * 48 - 1] = 1;
        System.arraycopy(arbitrary(48, 0x0f, 0), 0, torusForms, 288, 288);
        run(Operation.GT_TEST, torusForms, NONE, 2);
        byte[] weights = new byte[2 * 32];
        System.arraycopy(scalars, 0, weights, 0, 16);
        System.arraycopy(scalars, 16, weights, 32, 16);
        run(Operation.GT_WINDOWS, torusForms, weights, 22 * 576);
        return HexFormat.of().formatHex(outputs.digest());
    }

    /** Elements of this length, each with some bits of its first byte kept and others set. */
    private static byte[] arbitrary(int length, int kept, int set) {
        byte[] bytes = Sha256.expand("IDSIG-V1-KERNEL-TEST".getBytes(US_ASCII), length * COUNT);
        for (int i = 0; i < bytes.length; i += length) {
            bytes[i] = (byte) ((bytes[i] & kept) | set);
        }
        return bytes;
    }

    private byte[] run(Operation operation, byte[] input, byte[] factors, int outputBytes) {
        try (KernelCall call = kernel.open(operation, input.length, factors.length, outputBytes)) {
            call.put(input);
            call.put(factors);
            call.run();
            byte[] output = call.bytes(outputBytes);
            outputs.update(output);
            return output;
        }
    }
}
