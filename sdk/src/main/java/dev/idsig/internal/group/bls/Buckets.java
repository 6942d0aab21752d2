package dev.idsig.internal.group.bls;

/** Points of the curve, made ready to be dealt into buckets and added up many times over. Variable-time. */
public interface Buckets extends AutoCloseable {
    /**
     * Adds point i to bucket {@code choices[i]} if that is positive, and takes it from bucket {@code −choices[i]} if it
     * is negative. Returns buckets 0 to {@code highest}, of which the first stays empty.
     */
    G1[] fill(byte[] choices, int highest);

    @Override
    default void close() {}
}
