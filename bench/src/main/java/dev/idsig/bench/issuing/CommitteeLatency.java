package dev.idsig.bench.issuing;

import dev.idsig.Identity;
import dev.idsig.Scheme;
import dev.idsig.SigningKey;
import dev.idsig.bench.Child;
import dev.idsig.bench.load.Flow;
import dev.idsig.bench.report.Page;
import dev.idsig.bench.report.Table;
import dev.idsig.client.CommitteeClient;
import dev.idsig.client.PkgClient;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.DoubleSupplier;

/** The time that the Java client takes to fetch and check one key, from one packaged PKG and from 3 of 4. */
public final class CommitteeLatency {
    private static final int NODES = 4;

    /** By then the JIT compilers have done their work. */
    private static final int WARMING_KEYS = 20_000;

    /** {@code cpuMillis} is for one key, in the client and one server together. */
    private record Timing(double p50Millis, double cpuMillis) {}

    private CommitteeLatency() {}

    public static String measure(boolean quick) throws IOException, InterruptedException {
        Map<Scheme, Timing> single;
        try (Pkg pkg = new Pkg(List.of())) {
            single = time(
                    new PkgClient(dev.idsig.client.Connection.to(URI.create(pkg.url()))
                            .apiKey(pkg.adminKey()))::fetchKey,
                    List.of(pkg),
                    quick);
        }
        List<Pkg> nodes = new ArrayList<>();
        try {
            while (nodes.size() < NODES) {
                nodes.add(new Pkg(List.of("--idsig.committee.url=URL")));
            }
            Map<Scheme, Timing> shared = time(holdCeremony(nodes)::fetchKey, nodes, quick);
            Table table = new Table(
                    "one key at a time",
                    "one PKG, p50, ms",
                    "3 of 4, p50, ms",
                    "against one PKG",
                    "CPU of the client and one server, against one PKG");
            shared.forEach((scheme, timing) -> {
                Timing alone = Objects.requireNonNull(single.get(scheme));
                table.row(
                        scheme.wireName(),
                        Table.figure(alone.p50Millis),
                        Table.figure(timing.p50Millis),
                        Table.times(timing.p50Millis / alone.p50Millis),
                        Table.times(timing.cpuMillis / alone.cpuMillis));
            });
            return Page.machine("bench/load committee") + "\n" + table;
        } finally {
            nodes.forEach(Pkg::close);
        }
    }

    private static CommitteeClient holdCeremony(List<Pkg> nodes) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(Path.of("bench", "target"), "committee-");
        ProcessBuilder ceremony =
                new ProcessBuilder("deploy/demo-ceremony", folder.toString()).redirectErrorStream(true);
        nodes.forEach(node -> ceremony.command()
                .addAll(List.of(node.url(), node.folder().resolve("admin.key").toString())));
        ceremony.environment().put("IDSIG_JAR", "cli/target/idsig-cli.jar");
        Child.output(ceremony);
        return CommitteeClient.of(Files.readString(folder.resolve("public/committee.jws")))
                .apiKeys(Files.readAllLines(folder.resolve("admin.keys")));
    }

    private static Map<Scheme, Timing> time(
            BiFunction<Scheme, Identity, SigningKey> fetch, List<Pkg> servers, boolean quick)
            throws InterruptedException {
        double unit = quick ? 0.1 : 1;
        Scheme[] schemes = Scheme.values();
        for (int i = 0; i < WARMING_KEYS * unit; i++) {
            fetch.apply(schemes[i % schemes.length], Identity.of("truck-" + i % 1000))
                    .close();
        }
        DoubleSupplier cpu = () ->
                ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos() / 1e9
                        + servers.stream()
                                .mapToDouble(Pkg::cpuSeconds)
                                .average()
                                .orElseThrow();
        Map<Scheme, Timing> timings = new EnumMap<>(Scheme.class);
        for (Scheme scheme : schemes) {
            Flow flow = new Flow(1, 0, () -> turn -> {
                fetch.apply(scheme, Identity.of("truck-" + turn % 1000)).close();
                return 1;
            });
            flow.run(0, 5 * unit);
            double before = cpu.getAsDouble();
            Flow.Reading reading = flow.run(0, 10 * unit);
            timings.put(
                    scheme,
                    new Timing(reading.p50Millis(), 1e3 * (cpu.getAsDouble() - before) / (reading.rate() * 10 * unit)));
        }
        return timings;
    }
}
