package dev.idsig.bench.report;

import dev.idsig.Kernel;
import dev.idsig.bench.BatchBenchmark;
import dev.idsig.bench.Fault;
import dev.idsig.bench.FloodBenchmark;
import dev.idsig.bench.KernelBenchmark;
import dev.idsig.bench.Peer;
import dev.idsig.bench.PeerBenchmark;
import dev.idsig.bench.ScaleBenchmark;
import dev.idsig.bench.SchemeBenchmark;
import dev.idsig.bench.SingleBenchmark;
import dev.idsig.bench.Workload;
import dev.idsig.bench.report.Lab.Reading;
import java.util.List;
import java.util.Map;

/** The points that the report is made of. Counts of bad signatures are out of 1,024. */
record Measurements(Lab lab, boolean quick) {
    static final int SIZE = 1024;

    List<Integer> batchSizes() {
        return quick ? List.of(1, 16, 200, SIZE) : List.of(1, 4, 16, 64, 200, SIZE);
    }

    List<Integer> kernelSizes() {
        return quick ? List.of(2, 64) : List.of(2, 4, 8, 16, 64, 200);
    }

    /** Fewer for a ring of 20, of which a turn takes up to ten seconds. */
    List<Integer> forged(Workload workload) {
        if (quick) {
            return List.of(0, 102, SIZE);
        }
        return switch (workload) {
            case CHCH -> List.of(0, 1, 10, 51, 102, 154, 256, 384, 512, 768, SIZE);
            case CYH20 -> List.of(0, 51, 256, SIZE);
            default -> List.of(0, 10, 51, 154, 256, 512, SIZE);
        };
    }

    List<Integer> malformed() {
        return quick ? List.of(SIZE) : List.of(1, 512, 973, SIZE);
    }

    List<Integer> smallSizes() {
        return quick ? List.of(2, 16) : List.of(2, 4, 8, 16);
    }

    List<Integer> smallForged() {
        return quick ? List.of(SIZE) : List.of(205, 410, SIZE);
    }

    int largestSize() {
        return quick ? 8192 : 65_536;
    }

    Reading cold(Workload workload, int size) {
        Map<String, ?> point = Map.of("workload", workload, "size", size);
        if (size < SIZE) {
            return lab.read(BatchBenchmark.class, "cold", point);
        }
        return workload == Workload.CYH20
                ? lab.readBriefly(BatchBenchmark.class, "cold", point)
                : lab.readClosely(BatchBenchmark.class, "cold", point);
    }

    Reading warm(Workload workload) {
        Map<String, ?> point = Map.of("workload", workload);
        return workload == Workload.CYH20
                ? lab.read(BatchBenchmark.class, "warm", point)
                : lab.readClosely(BatchBenchmark.class, "warm", point);
    }

    Reading fewSigners(Workload workload) {
        return lab.read(BatchBenchmark.class, "cold", Map.of("workload", workload, "signers", 16));
    }

    Reading single(Workload workload) {
        return lab.read(SingleBenchmark.class, "single", Map.of("workload", workload));
    }

    /** A batch with bad items in it. */
    record Flood(Workload workload, int size, int bad, Fault fault) {
        private Map<String, ?> point() {
            return Map.of("workload", workload, "size", size, "bad", bad, "fault", fault);
        }
    }

    Reading glance(Flood flood) {
        return lab.glance(FloodBenchmark.class, "flood", flood.point());
    }

    Reading read(Flood flood) {
        // A turn takes seconds with pairings, unless nearly all items are good, or refused before any pairing.
        boolean fast = flood.size < SIZE
                || flood.workload == Workload.VBNN
                || (flood.workload == Workload.CHCH && flood.bad <= 51)
                || (flood.fault != Fault.FORGED && flood.bad > 900 && flood.workload != Workload.CYH20);
        return fast
                ? lab.read(FloodBenchmark.class, "flood", flood.point())
                : lab.readBriefly(FloodBenchmark.class, "flood", flood.point());
    }

    /** One turn, which takes many seconds. */
    Reading large() {
        return lab.glance(ScaleBenchmark.class, "large", Map.of("size", largestSize()));
    }

    Reading twoThreads() {
        return lab.read(ScaleBenchmark.class, "twoThreads", Map.of());
    }

    /** {@code extract} or {@code sign}, against an ECDSA signature. */
    Reading keys(String method, Workload workload) {
        return lab.read(SchemeBenchmark.class, method, Map.of("workload", workload));
    }

    /** {@code verify} or {@code sign}, against an Ed25519 check. */
    Reading peer(String method, Peer peer) {
        return lab.read(PeerBenchmark.class, method, Map.of("peer", peer));
    }

    Reading againstPeer(Kernel kernel, Workload workload, int size, boolean warm, Peer peer) {
        Map<String, ?> point = Map.of("kernel", kernel, "workload", workload, "size", size, "warm", warm, "peer", peer);
        return kernel == Kernel.OFF || size < SIZE
                ? lab.read(KernelBenchmark.class, "againstPeer", point)
                : lab.readClosely(KernelBenchmark.class, "againstPeer", point);
    }

    Reading againstNoKernel(Kernel kernel, Workload workload, int size) {
        return lab.readBriefly(
                KernelBenchmark.class, "againstNoKernel", Map.of("kernel", kernel, "workload", workload, "size", size));
    }
}
