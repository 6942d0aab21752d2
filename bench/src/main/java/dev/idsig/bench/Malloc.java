package dev.idsig.bench;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.Platform;
import java.util.Optional;
import java.util.concurrent.Future;

/** What the whole process has taken from glibc's {@code malloc}, by {@code mallinfo2}. */
final class Malloc {
    /** Offsets in the structure: bytes in mappings of their own, and bytes in use in all arenas. */
    private static final int HBLKHD = 4 * Long.BYTES;

    private static final int UORDBLKS = 7 * Long.BYTES;

    private final Memory info = new Memory(10 * Long.BYTES);
    private final Function mallinfo2;

    private Malloc(Function mallinfo2) {
        this.mallinfo2 = mallinfo2;
    }

    /** Empty but on x86-64 with glibc 2.33 or later. */
    static Optional<Malloc> find() {
        try {
            return Platform.isLinux() && Platform.ARCH.equals("x86-64")
                    ? Optional.of(new Malloc(Function.getFunction("c", "mallinfo2")))
                    : Optional.empty();
        } catch (UnsatisfiedLinkError missing) {
            return Optional.empty();
        }
    }

    /**
     * On x86-64, a structure is returned through a hidden first argument. Passing it ourselves keeps JNA from allocating
     * one for each call, which would be counted.
     */
    long inUse() {
        mallinfo2.invokeVoid(new Object[] {info});
        return info.getLong(HBLKHD) + info.getLong(UORDBLKS);
    }

    /** The most in use until the work is done, sampled without a pause. */
    long peakDuring(Future<?> work) {
        long peak = inUse();
        while (!work.isDone()) {
            peak = Math.max(peak, inUse());
        }
        return peak;
    }
}
