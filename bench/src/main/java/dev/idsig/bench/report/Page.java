package dev.idsig.bench.report;

import dev.idsig.Kernel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Puts measured figures into a page of the docs. */
public final class Page {
    private Page() {}

    public static String machine(String command) {
        return "Measured by `%s` on %d cores (%s), %s, JDK %s, with %s.\n"
                .formatted(
                        command,
                        Runtime.getRuntime().availableProcessors(),
                        cpu(),
                        System.getProperty("os.name"),
                        System.getProperty("java.version"),
                        kernel());
    }

    static String kernel() {
        return Kernel.current() == Kernel.OFF
                ? "no kernel"
                : "the " + Kernel.current().name() + " kernel";
    }

    /** With its family and model, since a cloud gives many CPUs the same name. */
    static String cpu() {
        Path file = Path.of("/proc/cpuinfo");
        try {
            List<String> info = Files.exists(file) ? Files.readAllLines(file) : List.of();
            return field(info, "model name").orElse(System.getProperty("os.arch"))
                    + field(info, "cpu family")
                            .map(family -> ", family " + family)
                            .orElse("")
                    + field(info, "model").map(model -> ", model " + model).orElse("");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Optional<String> field(List<String> info, String name) {
        return info.stream()
                .filter(line -> line.matches(name + "\\s*:.*"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst();
    }

    /** Replaces what stands between {@code <!-- name -->} and {@code <!-- end -->}. */
    public static String fill(String page, String name, Object content) {
        String marker = "<!-- " + name + " -->";
        int start = page.indexOf(marker);
        int end = page.indexOf("<!-- end -->", start);
        if (start < 0 || end < 0) {
            throw new IllegalStateException("the page has no place marked " + marker);
        }
        return page.substring(0, start) + marker + "\n\n" + content + "\n" + page.substring(end);
    }
}
