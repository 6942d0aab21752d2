package dev.idsig;

/** The vector instructions that speed up batches. */
public enum Kernel {
    OFF,
    AVX2,
    IFMA;

    public static Kernel current() {
        return OFF;
    }
}
