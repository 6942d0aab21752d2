package dev.idsig.internal.group.kernel;

import org.jspecify.annotations.Nullable;

/** The kernel on one instruction set. The order is that of {@code InstructionSet::ALL} in {@code native/kernel}. */
public enum BatchKernel {
    AVX2,
    IFMA;

    /** How many elements it works on at once. Fewer take just as long. */
    public static final int LANES = 8;

    /** What {@code Operation} in {@code native/kernel} describes, in the same order. */
    public enum Operation {
        G1_DECOMPRESS,
        G1_MAP,
        G1_TEST,
        G1_SUM,
        G1_TERNARY_SUMS,
        GT_TEST,
        GT_WINDOWS,
        P256_DECOMPRESS,
        P256_SUM
    }

    /** The kernel of this JVM, chosen at first use, if there is one. */
    public static @Nullable BatchKernel active() {
        return KernelChoice.get();
    }

    /** How many of these elements to give to the kernel, if a last vector with fewer than {@code fewest} doesn't pay. */
    public static int share(int count, int fewest) {
        return count % LANES < fewest ? count - count % LANES : count;
    }

    /** A call with buffers of these lengths. */
    public KernelCall open(Operation operation, int inputBytes, int factorBytes, int outputBytes) {
        return new KernelCall(this, operation, inputBytes, factorBytes, outputBytes);
    }
}
