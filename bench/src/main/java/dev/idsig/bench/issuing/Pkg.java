package dev.idsig.bench.issuing;

import dev.idsig.bench.Child;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A new PKG from the packaged jar, on loopback. Its folder is in the checkout, since /tmp may never reach a disk. */
final class Pkg implements AutoCloseable {

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Path folder = Files.createTempDirectory(Path.of("bench", "target"), "pkg-");
    private final int port = Child.freePort();
    private final Child child;

    /** In a property, {@code URL} stands for its own. */
    Pkg(List<String> properties) throws IOException, InterruptedException {
        ProcessBuilder java =
                Child.jdk("java", "-Xmx256m", "-jar", "pkg-server/target/idsig-pkg.jar", "--server.port=" + port);
        java.command().addAll(List.of("--idsig.domain=example.org", "--idsig.data-dir=" + folder));
        properties.forEach(property -> java.command().add(property.replaceFirst("=URL$", "=" + url())));
        Path log = folder.resolve("log");
        child = Child.server("the PKG", java, log, () -> Files.readString(log).contains("Tomcat started on port"));
    }

    int port() {
        return port;
    }

    String url() {
        return "http://127.0.0.1:" + port;
    }

    double cpuSeconds() {
        return child.cpuSeconds();
    }

    Path folder() {
        return folder;
    }

    String adminKey() throws IOException {
        return Files.readString(folder.resolve("admin.key")).strip();
    }

    /** A POST, or without a body a GET. */
    String call(String key, String path, String json) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .headers("Authorization", "Bearer " + key, "Content-Type", "application/json")
                .method(json.isEmpty() ? "GET" : "POST", HttpRequest.BodyPublishers.ofString(json))
                .build();
        HttpResponse<String> reply = http.send(request, HttpResponse.BodyHandlers.ofString());
        if (reply.statusCode() != 200) {
            throw new IllegalStateException(path + " gave " + reply.body());
        }
        return reply.body();
    }

    @Override
    public void close() {
        child.close();
    }
}
