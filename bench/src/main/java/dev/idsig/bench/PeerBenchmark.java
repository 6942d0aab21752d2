package dev.idsig.bench;

import java.util.function.IntSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The peers, against Bouncy Castle's Ed25519 verification. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields
public class PeerBenchmark extends Suite {
    @Param
    public Peer peer;

    private final IntSupplier ed25519 = Peer.ED25519.verifying();
    private IntSupplier verifying;
    private IntSupplier signing;

    @Setup
    public void makeKeys() {
        verifying = peer.verifying();
        signing = peer.signing();
    }

    @Benchmark
    public void verify(Timing timing) {
        timing.turn(verifying, ed25519);
    }

    @Benchmark
    public void sign(Timing timing) {
        timing.turn(signing, ed25519);
    }
}
