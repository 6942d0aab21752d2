package dev.idsig.bench.report;

import static dev.idsig.bench.report.Page.fill;

import dev.idsig.bench.Fault;
import dev.idsig.bench.Peer;
import dev.idsig.bench.Workload;
import dev.idsig.bench.report.Measurements.Flood;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Measures everything, then replaces what stands between {@code <!-- name -->} and {@code <!-- end -->} in the docs. */
public final class Report {
    private static final Path PAGE = Path.of("docs", "performance.md");
    private static final Path README = Path.of("README.md");

    private Report() {}

    /** Takes the flags that {@code bench/report} lists. */
    public static void main(String[] args) throws IOException {
        List<String> flags = List.of(args);
        boolean quick = flags.contains("--quick");
        String machine = Page.machine(("bench/report " + String.join(" ", flags)).strip());
        Lab lab = quick ? new Lab(1, 200) : new Lab(5, flags.contains("--papers") ? 250 : 200);
        Measurements measurements = new Measurements(lab, quick);
        if (flags.contains("--kernels")) {
            KernelTables kernels = new KernelTables(measurements);
            Table bySize = kernels.bySize(); // First, since it also warms the child JVMs.
            warmUpPeers();
            System.out.println(machine + "\n" + kernels.againstEd25519() + "\n" + kernels.peers() + "\n" + bySize);
            return;
        }
        warmUp();
        if (flags.contains("--worst")) {
            System.out.println(machine + "\n" + new Tables(measurements).worstCases());
            return;
        }
        if (!flags.contains("--papers")) {
            writeCore(measurements, machine);
        }
        if (!flags.contains("--core")) {
            warmUpExtras();
            writePapers(new PaperTables(measurements, new PaperMeasurements(lab, quick)), machine);
        }
    }

    private static void writeCore(Measurements measurements, String machine) throws IOException {
        Tables tables = new Tables(measurements);
        KernelTables kernels = new KernelTables(measurements);

        String page = Files.readString(PAGE);
        page = fill(page, "machine", machine);
        page = fill(page, "kernels by size", kernels.bySize());
        warmUpPeers();
        page = fill(page, "kernels", kernels.againstEd25519());
        page = fill(page, "gains", tables.gains());
        page = fill(page, "peers", tables.peers());
        page = fill(page, "search", tables.search());
        page = fill(page, "worst", tables.worstCases());
        page = fill(page, "keys", tables.keys());
        page = fill(page, "scale", tables.scale());
        page = fill(page, "memory", tables.memory());
        String readme = fill(Files.readString(README), "headline", kernels.headline());

        Plots plots = new Plots(measurements);
        plots.bySize(PAGE.resolveSibling("cost-by-size.svg"));
        plots.byForgeries(PAGE.resolveSibling("cost-by-forgeries.svg"));
        Files.writeString(PAGE, page);
        Files.writeString(README, readme);
        System.out.println("Wrote " + PAGE + ", its plots, and the figures in " + README);
    }

    private static void writePapers(PaperTables tables, String machine) throws IOException {
        String papers = fill(Files.readString(PAGE), "papers machine", machine);
        papers = fill(papers, "figure 12", tables.figure12());

        papers = fill(papers, "costs", tables.costs());
        papers = fill(papers, "standard", tables.standard());

        Files.writeString(PAGE, papers);
        System.out.printf(
                "Ferrara et al., Figures 13 to 16:%n%n%s%n%s%nBernstein et al.:%n%n%s%nMarkmann:%n%n%s%n",
                tables.figures13To15(), tables.figure16(), tables.bernstein(), tables.markmann());
        System.out.println("Wrote " + PAGE);
    }

    private static void warmUpPeers() {
        Measurements discarded = new Measurements(new Lab(1, 800), true);
        discarded.peer("verify", Peer.ED25519);
        KernelTables.AWS_LC.stream().filter(Peer::isAvailable).forEach(peer -> discarded.peer("verify", peer));
    }

    /** They run on the core's groups and engine, which are warm by now. Only Ed25519 has arithmetic of its own. */
    private static void warmUpExtras() {
        PaperMeasurements discarded = new PaperMeasurements(new Lab(1, 600), true);
        discarded.ed25519(64, 10);
        discarded.ed25519AgainstBouncyCastle(0);
    }

    /** Lets the JIT compiler see every path. These readings are thrown away. */
    private static void warmUp() {
        Measurements discarded = new Measurements(new Lab(1, 600), true);
        for (Workload workload : Workload.values()) {
            discarded.read(new Flood(workload, 16, 205, Fault.FORGED));
            discarded.cold(workload, 200);
        }
        for (Fault fault : Fault.values()) {
            discarded.glance(new Flood(Workload.CHCH, 200, 973, fault));
        }
        discarded.peer("verify", Peer.ECDSA);
        discarded.peer("sign", Peer.ECDSA);
    }
}
