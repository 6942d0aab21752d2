package dev.idsig.bench.report;

import static dev.idsig.bench.report.Measurements.SIZE;

import dev.idsig.bench.BlsBenchmark;
import dev.idsig.bench.Ed25519Benchmark;
import dev.idsig.bench.Extra;
import dev.idsig.bench.ExtraBenchmark;
import dev.idsig.bench.Peer;
import dev.idsig.bench.report.Lab.Reading;
import java.util.List;
import java.util.Map;

/** The points of the extras module's schemes. Those of the core's come from {@link Measurements}. */
record PaperMeasurements(Lab lab, boolean quick) {
    /** The batch of Ferrara et al.'s Figure 12. */
    static final int FERRARA_SIZE = 200;

    List<Integer> batchSizes() {
        return quick ? List.of(16, FERRARA_SIZE) : List.of(4, 16, 64, FERRARA_SIZE, 400);
    }

    /** Out of 1,024. */
    List<Integer> forgedBls() {
        return quick ? List.of(0, 154, SIZE) : List.of(0, 10, 51, 102, 154, 256, 512, SIZE);
    }

    Reading batch(Extra scheme, int size) {
        return lab.read(ExtraBenchmark.class, "batch", Map.of("scheme", scheme, "size", size));
    }

    /** {@code sign} or {@code verify}, against RSA for the scheme that is built on it, and otherwise against ECDSA. */
    Reading single(String method, Extra scheme) {
        Peer peer = scheme == Extra.SH_IBS ? Peer.RSA : Peer.ECDSA;
        return lab.read(ExtraBenchmark.class, method, Map.of("scheme", scheme, "size", 1, "peer", peer));
    }

    Reading vbnnAgainstEcdsa() {
        return lab.read(ExtraBenchmark.class, "verifyVbnn", Map.of());
    }

    /** 1,024 signatures in G1 by one signer. */
    Reading bls(int bad) {
        Map<String, ?> point = Map.of("bad", bad);
        if (bad == 0) {
            return lab.readClosely(BlsBenchmark.class, "batch", point);
        }
        return bad > 51
                ? lab.readBriefly(BlsBenchmark.class, "batch", point)
                : lab.read(BlsBenchmark.class, "batch", point);
    }

    Reading ed25519(int size, int bad) {
        return lab.read(Ed25519Benchmark.class, "againstOurSingleCheck", Map.of("size", size, "bad", bad));
    }

    Reading ed25519AgainstBouncyCastle(int bad) {
        return lab.readClosely(Ed25519Benchmark.class, "againstBouncyCastle", Map.of("size", SIZE, "bad", bad));
    }
}
