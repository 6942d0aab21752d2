package dev.idsig.internal.group.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.idsig.Kernel;
import dev.idsig.internal.group.bls.ChildJvm;
import dev.idsig.internal.group.bls.Signing;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@ChildJvm.Tests
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class KernelChoiceTest {
    private static final String LIBRARY = "dev/idsig/internal/group/kernel/Linux-amd64/libidsig_kernel_ffi.so";

    /** Verifies batches of every scheme, and then names its kernel. */
    static final class Verify {
        public static void main(String[] args) {
            new Signing().run();
            System.out.println("kernel " + Kernel.current());
        }
    }

    static final class Name {
        public static void main(String[] args) {
            System.out.println("kernel " + Kernel.current());
        }
    }

    /** By the operating system's account of the CPU. */
    private static Kernel best() throws Exception {
        assumeTrue(
                Boolean.parseBoolean(System.getenv("IDSIG_REQUIRE_TOOLS"))
                        || ClassLoader.getSystemResource(LIBRARY) != null,
                "the kernel was not built");
        List<String> words =
                Arrays.asList(Files.readString(Path.of("/proc/cpuinfo")).split("\\s+"));
        return words.contains("avx512ifma")
                ? Kernel.IFMA
                : words.containsAll(List.of("avx2", "fma")) ? Kernel.AVX2 : Kernel.OFF;
    }

    @Test
    void takesTheBestThatTheCpuHasWithoutAWord() throws Exception {
        assumeTrue(best() != Kernel.OFF, "the CPU has none");

        assertThat(ChildJvm.run(Verify.class).assertSucceeded().output()).isEqualTo("kernel " + best() + "\n");
    }

    @Test
    void takesTheOneThatIsForcedOrSaysWhyItCannot() throws Exception {
        for (Kernel kernel : Kernel.values()) {
            String output =
                    ChildJvm.run(Name.class, "-Didsig.kernel= " + kernel).output();

            if (kernel.compareTo(best()) <= 0) {
                assertThat(output).isEqualTo("kernel " + kernel + "\n");
            } else {
                assertThat(output).contains("IllegalStateException: idsig.kernel is", "this CPU lacks " + kernel);
            }
        }
        assertThat(ChildJvm.run(Name.class, "-Didsig.kernel=on").output())
                .contains("IllegalStateException: idsig.kernel must be off, avx2 or ifma");
    }

    @Test
    void verifiesWithoutALibraryThatCannotBeLoadedAndLogsOneLine(@TempDir Path folder) throws Exception {
        Files.createDirectories(folder.resolve(LIBRARY).getParent());
        Files.writeString(folder.resolve(LIBRARY), "no library");
        String damaged = "-Xbootclasspath/a:" + folder;

        assertThat(ChildJvm.run(
                                Verify.class,
                                damaged,
                                "-Djava.util.logging.SimpleFormatter.format=%4$s %5$s%n",
                                "-XX:-PrintWarnings")
                        .assertSucceeded()
                        .output()
                        .lines())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("WARNING IdSig verifies batches without its vector kernel"),
                        line -> assertThat(line).isEqualTo("kernel OFF"));
        assertThat(ChildJvm.run(Name.class, damaged, "-Didsig.kernel=avx2").output())
                .contains("idsig.kernel is avx2, but the kernel can't be loaded");
    }
}
