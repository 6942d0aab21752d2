package dev.idsig.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.Memory;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MallocTest {
    /** Far more than the JVM itself takes or frees meanwhile. The pages are never touched. */
    private static final long TOTAL = 256 << 20;

    /** Small blocks come from the thread's arena, and large ones get mappings of their own. */
    @ParameterizedTest
    @ValueSource(longs = {64 << 10, TOTAL})
    void countsWhatAnotherThreadHoldsUntilItIsFreed(long block) {
        Optional<Malloc> found = Malloc.find();
        assumeTrue(found.isPresent(), "needs mallinfo2");
        Malloc meter = found.orElseThrow();

        long before = meter.inUse();
        CompletableFuture<List<Memory>> held = CompletableFuture.supplyAsync(() ->
                Stream.generate(() -> new Memory(block)).limit(TOTAL / block).toList());
        List<Memory> blocks = held.join();
        assertThat(meter.peakDuring(held) - before).isBetween(TOTAL * 3 / 4, TOTAL * 5 / 4);

        blocks.forEach(Memory::close);
        assertThat(meter.inUse() - before).isLessThan(TOTAL / 4);
    }
}
