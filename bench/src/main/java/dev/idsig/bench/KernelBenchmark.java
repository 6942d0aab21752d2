package dev.idsig.bench;

import dev.idsig.Kernel;
import java.util.function.IntSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Batches of good signatures on one kernel, against a peer's check, or against the same batches with no kernel. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields
public class KernelBenchmark extends Suite {
    @Param("AVX2")
    public Kernel kernel;

    @Param({"CHCH", "VBNN"})
    public Workload workload;

    @Param("1024")
    public int size;

    @Param("false")
    public boolean warm;

    private IntSupplier ours;
    private IntSupplier noKernel;

    @State(Scope.Thread)
    public static class Theirs {
        @Param("ED25519")
        public Peer peer;

        private IntSupplier verifying;

        @Setup
        public void makeKeys() {
            verifying = peer.verifying();
        }
    }

    @Setup
    public void start() {
        noKernel = on(Kernel.OFF);
        ours = on(kernel);
    }

    private IntSupplier on(Kernel chosen) {
        return KernelJvm.of(chosen)
                .orElseThrow(() -> new IllegalStateException(chosen + " does not run on this machine"))
                .verifying(workload, size, warm);
    }

    @Benchmark
    public void againstPeer(Timing timing, Theirs theirs) {
        timing.turn(ours, theirs.verifying);
    }

    @Benchmark
    public void againstNoKernel(Timing timing) {
        timing.turn(ours, noKernel);
    }
}
