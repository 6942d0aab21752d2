package dev.idsig.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.idsig.Kernel;
import org.junit.jupiter.api.Test;

class KernelJvmTest {
    @Test
    void aChildVerifiesWholeBatches() {
        int items = KernelJvm.of(Kernel.OFF)
                .orElseThrow()
                .verifying(Workload.VBNN, 7, false)
                .getAsInt();

        assertThat(items).isPositive();
        assertThat(items % 7).isZero();
    }

    @Test
    void thereIsNoChildForAKernelThatTheMachineCannotRun() {
        assumeTrue(System.getProperty("idsig.kernel") == null && Kernel.current() != Kernel.IFMA);

        assertThat(KernelJvm.of(Kernel.IFMA)).isEmpty();
    }
}
