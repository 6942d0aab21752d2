package dev.idsig.bench.report;

import static dev.idsig.bench.Workload.CHCH;
import static dev.idsig.bench.Workload.CYH2;
import static dev.idsig.bench.Workload.HESS;
import static dev.idsig.bench.Workload.VBNN;
import static dev.idsig.bench.Workload.WATERS;
import static dev.idsig.bench.report.Measurements.SIZE;
import static dev.idsig.bench.report.Table.NOT_MEASURED;
import static dev.idsig.bench.report.Table.times;

import dev.idsig.Kernel;
import dev.idsig.bench.KernelJvm;
import dev.idsig.bench.Peer;
import dev.idsig.bench.Workload;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The kernels against each other and against the fastest peers. */
record KernelTables(Measurements m) {
    static final List<Peer> AWS_LC = List.of(Peer.AWS_LC_ED25519, Peer.AWS_LC_ECDSA);

    private record Row(Workload workload, boolean warm) {
        /** Waters caches nothing about a signer. */
        String title() {
            return workload.title + (workload == WATERS ? "" : warm ? ", warm" : ", cold");
        }
    }

    private static final List<Row> ROWS = List.of(
            new Row(CHCH, false),
            new Row(CHCH, true),
            new Row(HESS, false),
            new Row(WATERS, false),
            new Row(CYH2, false),
            new Row(VBNN, false),
            new Row(VBNN, true));

    /**
     * On AVX2, square roots are over half of a cold Cha–Cheon batch, Π R^δ is a third of Hess's, and its ten sums are two
     * thirds of Waters's. Each member of a ring has a point, a hash and an MSM term that batching can't share.
     */
    String againstEd25519() {
        Table ours = new Table("time against Bouncy Castle's Ed25519", "kernel off", "AVX2", "IFMA");
        for (Row row : ROWS) {
            ours.row(row.title(), cell(Kernel.OFF, row), cell(Kernel.AVX2, row), cell(Kernel.IFMA, row));
        }
        return "The CPU is " + Page.cpu() + ".\n\n" + ours;
    }

    Table peers() {
        Table theirs = new Table("peer", "time against Bouncy Castle's Ed25519");
        for (Peer peer : AWS_LC) {
            theirs.row(
                    peer.title,
                    peer.isAvailable() ? times(m.peer("verify", peer).ratio()) : NOT_MEASURED);
        }
        return theirs;
    }

    private String cell(Kernel kernel, Row row) {
        return KernelJvm.of(kernel).isEmpty()
                ? NOT_MEASURED
                : times(m.againstPeer(kernel, row.workload, SIZE, row.warm, Peer.ED25519)
                        .ratio());
    }

    Table bySize() {
        List<Integer> sizes = m.kernelSizes();
        Table table = new Table(Stream.concat(
                        Stream.of("speed against kernel off, in a cold batch of"),
                        sizes.stream().map(Table::count))
                .toArray(String[]::new));
        for (Kernel kernel : List.of(Kernel.AVX2, Kernel.IFMA)) {
            if (KernelJvm.of(kernel).isEmpty()) {
                table.row(kernel.name(), sizes.stream().map(size -> NOT_MEASURED));
                continue;
            }
            for (Workload workload : ROWS.stream().map(Row::workload).distinct().toList()) {
                table.row(
                        kernel + ": " + workload.title,
                        sizes.stream()
                                .map(size -> times(m.againstNoKernel(kernel, workload, size)
                                        .gain())));
            }
        }
        return table;
    }

    /** On the kernel that this machine chooses, against the faster of AWS-LC's two. */
    String headline() {
        Kernel kernel = Kernel.current();
        Peer peer = AWS_LC.stream()
                .filter(Peer::isAvailable)
                .min(Comparator.comparingDouble(each -> m.peer("verify", each).ratio()))
                .orElse(Peer.ED25519);
        Table table = new Table("1,024 signers, one thread", "time against " + peer.title, "against single checks");
        Map<String, Double> ratios = new LinkedHashMap<>();
        for (Row row : ROWS) {
            double ratio =
                    m.againstPeer(kernel, row.workload, SIZE, row.warm, peer).ratio();
            double gain = (row.warm ? m.warm(row.workload) : m.cold(row.workload, SIZE)).gain();
            table.row(row.title(), times(ratio), times(gain) + " as fast");
            ratios.put(row.title(), ratio);
        }
        String choice = AWS_LC.contains(peer)
                ? "The peer is the faster of AWS-LC's Ed25519 and P-256 in the same run."
                : "AWS-LC did not load, so it was not measured.";
        return """
                %s
                The CPU is %s, with %s. %s
                %s
                A lone signature takes %s the peer's time with vBNN-IBS, and %s with Cha–Cheon.
                """.formatted(
                        table,
                        Page.cpu(),
                        Page.kernel(),
                        choice,
                        whereThePeerWins(peer.title, ratios),
                        times(m.againstPeer(kernel, VBNN, 1, false, peer).ratio()),
                        times(m.againstPeer(kernel, CHCH, 1, false, peer).ratio()));
    }

    /** Takes each row's time as a multiple of the peer's. */
    static String whereThePeerWins(String peer, Map<String, Double> ratios) {
        List<String> lost = ratios.entrySet().stream()
                .filter(row -> row.getValue() > 1)
                .map(Map.Entry::getKey)
                .toList();
        if (lost.isEmpty()) {
            return peer + " beats none of these batches.";
        }
        return lost.size() == ratios.size()
                ? "**" + peer + " still beats all of these batches.**"
                : "**" + peer + " still beats some of these batches:** " + String.join("; ", lost) + ".";
    }
}
