package dev.idsig.bench.report;

import static dev.idsig.bench.Fault.FORGED;
import static dev.idsig.bench.Workload.CHCH;
import static dev.idsig.bench.Workload.CYH2;
import static dev.idsig.bench.Workload.CYH20;
import static dev.idsig.bench.Workload.HESS;
import static dev.idsig.bench.Workload.VBNN;
import static dev.idsig.bench.Workload.WATERS;
import static dev.idsig.bench.report.Measurements.SIZE;
import static dev.idsig.bench.report.Table.NOT_MEASURED;
import static dev.idsig.bench.report.Table.atLeast;
import static dev.idsig.bench.report.Table.atMost;
import static dev.idsig.bench.report.Table.count;
import static dev.idsig.bench.report.Table.figure;
import static dev.idsig.bench.report.Table.times;

import dev.idsig.bench.Fault;
import dev.idsig.bench.Footprint;
import dev.idsig.bench.Peer;
import dev.idsig.bench.Workload;
import dev.idsig.bench.report.Lab.Reading;
import dev.idsig.bench.report.Measurements.Flood;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The report's tables, with the project's targets. */
record Tables(Measurements m) {
    private static final Map<Workload, Double> COLD_TARGETS =
            new TreeMap<>(Map.of(CHCH, 7.5, HESS, 6.0, WATERS, 6.5, CYH2, 5.5, CYH20, 2.5, VBNN, 4.5));
    private static final Map<Workload, Double> WARM_TARGETS = Map.of(CHCH, 12.5, HESS, 9.0, CYH2, 10.5, CYH20, 6.5);

    Table gains() {
        Table table = new Table(
                "scheme", "alone, µs", "cold batch, µs", "cold gain", "warm gain", "16 signers", "alone / bare blst");
        COLD_TARGETS.forEach((workload, target) -> {
            Reading cold = m.cold(workload, SIZE);
            Double warmTarget = WARM_TARGETS.get(workload);
            table.row(
                    workload.title,
                    figure(cold.baseline()),
                    figure(cold.subject()),
                    atLeast(cold.gain(), target),
                    warmTarget == null
                            ? times(m.warm(workload).gain())
                            : atLeast(m.warm(workload).gain(), warmTarget),
                    times(m.fewSigners(workload).gain()),
                    workload == VBNN ? "no blst" : atMost(m.single(workload).ratio(), 1.1));
        });
        return table;
    }

    Table search() {
        Table table = new Table("forged among 1,024 Cha–Cheon signatures", "cost against single checks");
        table.row("1", atMost(forged(1), 0.2));
        table.row("5%", atMost(forged(51), 0.55));
        table.row("15%", atMost(forged(154), 0.75));
        return table.row("25%", atMost(forged(256), 1.0));
    }

    private double forged(int bad) {
        return m.read(new Flood(CHCH, SIZE, bad, FORGED)).ratio();
    }

    Table worstCases() {
        List<String> headings = new ArrayList<>(List.of("scheme"));
        List.of(Fault.values()).forEach(fault -> headings.add("1,024, " + fault.title));
        headings.addAll(List.of("2 to 16, forged", "a batch of one"));
        Table table = new Table(headings.toArray(String[]::new));
        for (Workload workload : Workload.values()) {
            List<String> cells = new ArrayList<>();
            for (Fault fault : Fault.values()) {
                cells.add(fault.appliesTo(workload) ? worstOf1024(workload, fault) : "no such point");
            }
            cells.add(atMost(
                    m.read(worst(workload, m.smallSizes(), m.smallForged(), FORGED))
                            .ratio(),
                    1.3));
            cells.add(times(m.cold(workload, 1).ratio()));
            table.row(workload.title, cells.stream());
        }
        return table;
    }

    private String worstOf1024(Workload workload, Fault fault) {
        Flood worst = worst(workload, List.of(SIZE), fault == FORGED ? m.forged(workload) : m.malformed(), fault);
        return atMost(m.read(worst).ratio(), 1.0) + " at " + count(worst.bad());
    }

    /** Glances at every point, and measures the two that cost most in full. */
    private Flood worst(Workload workload, List<Integer> sizes, List<Integer> counts, Fault fault) {
        List<Flood> floods = sizes.stream()
                .flatMap(size ->
                        counts.stream().filter(bad -> bad > 0).map(bad -> new Flood(workload, size, bad, fault)))
                .toList();
        return floods.stream()
                .sorted(Comparator.comparingDouble(flood -> -m.glance(flood).ratio()))
                .limit(2)
                .max(Comparator.comparingDouble(flood -> m.read(flood).ratio()))
                .orElseThrow();
    }

    Table peers() {
        Table table = new Table("", "verify, µs", "against Ed25519", "sign, µs", "bytes sent");
        for (Peer peer : Peer.values()) {
            if (!peer.isAvailable()) {
                table.row(peer.title, NOT_MEASURED, "", "", "");
                continue;
            }
            Reading verify = m.peer("verify", peer);
            table.row(
                    peer.title,
                    figure(verify.subject()),
                    times(verify.ratio()),
                    figure(m.peer("sign", peer).subject()),
                    count(peer.signatureBytes()));
        }
        return table;
    }

    Table keys() {
        Table table = new Table("scheme", "extract, µs", "sign, µs", "sign against JDK ECDSA", "signature, bytes");
        for (Workload workload : Workload.values()) {
            Reading sign = m.keys("sign", workload);
            table.row(
                    workload.title,
                    figure(m.keys("extract", workload).subject()),
                    figure(sign.subject()),
                    workload == CHCH ? atMost(sign.ratio(), 0.333) : times(sign.ratio()),
                    count(workload.signatureBytes()));
        }
        return table;
    }

    Table scale() {
        return new Table("cold Cha–Cheon", "ratio")
                .row(
                        "time a signature in one batch of " + count(m.largestSize()) + ", against batches of 1,024",
                        atMost(m.large().ratio(), 1.0))
                .row(
                        "rate of one batch of 8,192 on two threads, against two independent batches at once",
                        atLeast(m.twoThreads().gain(), 0.9));
    }

    Table memory() {
        Table table = new Table("bytes a signature or ring member", "heap", "native", "both");
        for (Workload workload : Workload.values()) {
            memory(table, workload, SIZE);
        }
        return memory(table, CHCH, m.largestSize());
    }

    private static Table memory(Table table, Workload workload, int size) {
        String title = count(size) + " " + workload.title;
        Footprint peaks = Footprint.of(workload, size);
        if (peaks.malloc().isEmpty()) {
            return table.row(title, count(peaks.heap()), NOT_MEASURED, NOT_MEASURED);
        }
        long both = peaks.heap() + peaks.malloc().getAsLong();
        return table.row(
                title,
                count(peaks.heap()),
                count(peaks.malloc().getAsLong()),
                count(both) + (both < 2048 ? " (< 2,048)" : " (**misses** 2,048)"));
    }
}
