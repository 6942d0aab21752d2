package dev.idsig.bench.load;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The packaged service as a process on loopback, with a heap of 256 MiB. It ends at its first OutOfMemoryError. */
public final class Service implements AutoCloseable {
    private static final double MIB = 1 << 20;

    private final Process process;
    private final int port;
    private final Path log = Path.of("bench", "target", "service.log");

    /** {@code cores} is how many the service kept busy. */
    record Measured(Flow.Reading reading, double cores) {}

    public Service(String authorityPem, String... arguments) throws IOException, InterruptedException {
        this(List.of(), authorityPem, arguments);
    }

    /** All its threads, with the collector's and the compiler's, share the last of the cores that we may use. */
    static Service onOneCore(String authorityPem) throws IOException, InterruptedException {
        String last = status(ProcessHandle.current().pid(), "Cpus_allowed_list").replaceAll(".*\\D", "");
        return new Service(List.of("taskset", "--cpu-list", last), authorityPem);
    }

    private Service(List<String> launcher, String authorityPem, String... arguments)
            throws IOException, InterruptedException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path authority = Files.writeString(log.resolveSibling("authority.pem"), authorityPem);
        List<String> command = new ArrayList<>(launcher);
        command.addAll(List.of(
                tool("java"),
                "-Xms256m",
                "-Xmx256m",
                "-XX:+AlwaysPreTouch",
                "-XX:+ExitOnOutOfMemoryError",
                "-jar",
                "service/target/idsig-service.jar",
                "--server.port=" + port,
                "--idsig.trust.authorities=" + authority));
        command.addAll(List.of(arguments));
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        Instant deadline = Instant.now().plusSeconds(120);
        while (!isReady()) {
            if (!process.isAlive() || Instant.now().isAfter(deadline)) {
                throw new IllegalStateException("the service did not start; see " + log);
            }
            Thread.sleep(200);
        }
    }

    static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    private boolean isReady() {
        try {
            return open("/actuator/health/readiness").getResponseCode() == 200;
        } catch (IOException notListeningYet) {
            return false;
        }
    }

    public String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }

    HttpURLConnection open(String path) throws IOException {
        return (HttpURLConnection) URI.create(url(path)).toURL().openConnection();
    }

    /** Connections of one caller, each of which waits for its reply before it sends again. */
    Flow connections(int count, int caller, List<Request> requests) {
        return scheduled(count, 0, caller, requests);
    }

    Flow scheduled(int connections, double perSecond, int caller, List<Request> requests) {
        return new Flow(connections, perSecond, () -> new Connection(port, caller, requests));
    }

    Measured measure(double settle, double seconds, Flow flow) throws InterruptedException {
        long start = System.nanoTime();
        double cpu = cpuSeconds();
        Flow.Reading reading = flow.run(settle, seconds);
        return new Measured(reading, (cpuSeconds() - cpu) * 1e9 / (System.nanoTime() - start));
    }

    public double cpuSeconds() {
        return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }

    /** A line of Linux's status of the process, such as VmRSS. */
    double statusMiB(String name) throws IOException {
        return Long.parseLong(status(process.pid(), name).replaceAll("\\D", "")) * 1024 / MIB;
    }

    private static String status(long pid, String name) throws IOException {
        return Files.readAllLines(Path.of("/proc", Long.toString(pid), "status")).stream()
                .filter(line -> line.startsWith(name + ":"))
                .findFirst()
                .orElseThrow();
    }

    /** After a full collection. The histogram ends with its total of bytes. */
    double liveHeapMiB() throws IOException, InterruptedException {
        String histogram = Load.output(List.of(tool("jcmd"), Long.toString(process.pid()), "GC.class_histogram"))
                .strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) / MIB;
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
