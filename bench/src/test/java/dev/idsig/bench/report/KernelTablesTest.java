package dev.idsig.bench.report;

import static dev.idsig.bench.report.KernelTables.whereThePeerWins;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class KernelTablesTest {
    @Test
    void theHeadlineNamesJustTheBatchesThatAreSlowerThanThePeer() {
        assertThat(whereThePeerWins("AWS-LC", new TreeMap<>(Map.of("Hess", 1.01, "Waters", 3.0, "vBNN", 0.99))))
                .isEqualTo("**AWS-LC still beats some of these batches:** Hess; Waters.");
        assertThat(whereThePeerWins("AWS-LC", Map.of("Hess", 1.01, "vBNN", 1.2)))
                .contains("beats all");
        assertThat(whereThePeerWins("AWS-LC", Map.of("Hess", 0.9, "vBNN", 0.3))).contains("beats none");
    }
}
