package dev.idsig.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Naming the bad signatures of a cold batch, against checking the same items singly. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields
public class FloodBenchmark extends Suite {
    @Param("CHCH")
    public Workload workload;

    @Param("1024")
    public int size;

    /** How many in 1,024 are bad. */
    @Param({"1", "51", "154", "256", "1024"})
    public int bad;

    @Param("FORGED")
    public Fault fault;

    private Corpus batches;
    private Corpus singles;

    @Setup
    public void sign() {
        batches = Corpus.of(workload, 1024).spoiled(workload, bad, fault);
        singles = batches.copy();
    }

    @Benchmark
    public void flood(Timing timing) {
        // A malformed item is refused so fast that a new verifier for every few would pad the single checks.
        int few = Math.max(4, size / 32);
        timing.turn(() -> batches.verifyBatch(Corpus.coldVerifier(), size), () -> singles.verifySingly(few));
    }
}
