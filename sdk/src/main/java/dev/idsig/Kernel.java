package dev.idsig;

import dev.idsig.internal.group.kernel.BatchKernel;

/**
 * The vector instructions with which batches are verified. They change the speed, never a verdict. By default it is the
 * best kind that the CPU has, on Linux for x86-64, and otherwise {@link #OFF}. The system property {@code idsig.kernel}
 * forces {@code off}, {@code avx2} or {@code ifma}. Forcing the {@link Backend#JAVA} back end turns it off too.
 */
public enum Kernel {
    /** None: batches use the same arithmetic as single checks. */
    OFF,
    /** AVX2 with FMA. */
    AVX2,
    /** AVX-512 with IFMA. */
    IFMA;

    /**
     * The kernel of this JVM, which is chosen at first use.
     *
     * @throws IllegalStateException if the one that is forced can't run here
     */
    public static Kernel current() {
        BatchKernel kernel = BatchKernel.active();
        return kernel == null ? OFF : valueOf(kernel.name());
    }
}
