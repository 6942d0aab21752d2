package dev.idsig.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.idsig.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultTest {
    @ParameterizedTest
    @CsvSource({
        "FORGED, does not match",
        "BAD_ENCODING, not below the field|not the encoding",
        "OFF_CURVE, on the curve",
        "OUTSIDE_SUBGROUP, subgroup"
    })
    void everySchemeRefusesAFaultForTheReasonThatItsColumnNames(Fault fault, String reason) {
        for (Workload workload : Workload.values()) {
            if (fault.appliesTo(workload)) {
                List<Verdict> verdicts = Corpus.of(workload, 4).spoiled(workload, 4, fault).parseAll().stream()
                        .map(Corpus.coldVerifier()::verify)
                        .toList();
                assertThat(verdicts).as(workload.title).hasSize(4).allSatisfy(verdict -> {
                    assertThat(verdict.status()).isEqualTo(fault.status());
                    assertThat(verdict.detail()).containsPattern(reason);
                });
            }
        }
    }

    @Test
    void p256HasNoPointOutsideItsSubgroup() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Corpus.of(Workload.VBNN, 4).spoiled(Workload.VBNN, 1, Fault.OUTSIDE_SUBGROUP));
    }
}
