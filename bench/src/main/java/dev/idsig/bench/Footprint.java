package dev.idsig.bench;

import dev.idsig.SignedMessage;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;

/**
 * The peaks of memory during a cold batch, beyond its input, in bytes for each signature or ring member. They are taken
 * in separate runs, since the collections that sample the heap use native memory themselves.
 *
 * @param heap includes what the batch adds to the cache
 * @param malloc is empty where it can't be measured
 */
public record Footprint(long heap, OptionalLong malloc) {
    private static final int HEAP_SAMPLES = 32;

    public static Footprint of(Workload workload, int size) {
        List<SignedMessage> items = Corpus.of(workload, size).parseAll();
        long signers = (long) size * workload.members;
        // The JIT compiler calls malloc too. A small batch takes the median of several runs, and a large one dwarfs it.
        int runs = signers > 4096 ? 1 : 5;
        long start = System.nanoTime();
        OptionalLong malloc = Malloc.find().stream()
                .flatMapToLong(meter -> LongStream.range(0, runs).map(run -> mallocPeak(meter, items) / signers))
                .sorted()
                .skip(runs / 2)
                .findFirst();
        if (malloc.isEmpty()) {
            LongStream.range(0, runs).forEach(run -> verify(items).join());
        }
        long batchNanos = (System.nanoTime() - start) / runs;
        return new Footprint(heapPeak(items, batchNanos / HEAP_SAMPLES) / signers, malloc);
    }

    private static long mallocPeak(Malloc meter, List<SignedMessage> items) {
        long before = meter.inUse();
        CompletableFuture<Void> batch = verify(items);
        long peak = meter.peakDuring(batch);
        batch.join();
        return peak - before;
    }

    private static long heapPeak(List<SignedMessage> items, long pauseNanos) {
        long before = liveHeap();
        long peak = before;
        CompletableFuture<Void> batch = verify(items);
        while (!batch.isDone()) {
            LockSupport.parkNanos(pauseNanos);
            peak = Math.max(peak, liveHeap());
        }
        batch.join();
        return peak - before;
    }

    private static CompletableFuture<Void> verify(List<SignedMessage> items) {
        return CompletableFuture.runAsync(() -> {
            if (!Corpus.coldVerifier().verifyAll(items).allValid()) {
                throw new IllegalStateException("a good signature was refused");
            }
        });
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getCollectionUsage)
                .mapToLong(usage -> usage.getUsed())
                .sum();
    }
}
