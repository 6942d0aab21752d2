package dev.idsig.pkg.committee;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idsig.protocol.committee.Lineup;
import dev.idsig.protocol.committee.Seat;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code CommitteeSiegeIT} has the liar. */
class TruceTest {
    private static Instant at(long seconds) {
        return Instant.ofEpochSecond(1_000_020 + seconds);
    }

    @ParameterizedTest
    @CsvSource({"2, 2, 1", "2, 3, 3", "3, 4, 4", "4, 7, 35"})
    void everyGroupOfTNodesHasAWholeTurn(int threshold, int size, int groups) {
        Lineup lineup = new Lineup(
                1,
                threshold,
                IntStream.rangeClosed(1, size)
                        .mapToObj(i -> new Seat(i, "u" + i, "k" + i))
                        .toList());
        assertThat(LongStream.range(0, groups).mapToObj(turn -> Truce.heeded(lineup, at(turn * Truce.TURN_SECONDS))))
                .doesNotHaveDuplicates()
                .allSatisfy(group -> assertThat(group).hasSize(threshold));
        assertThat(Truce.heeded(lineup, at(Truce.TURN_SECONDS - 1))).isEqualTo(Truce.heeded(lineup, at(0)));
    }

    @Test
    void itTakesFactsThatHaveWaitedAndChangedAgain() {
        Truce truce = new Truce();
        assertThat(truce.isOverdue(5, 5, at(0))).isFalse();
        assertThat(truce.isOverdue(5, 8, at(1000))).isFalse();
        assertThat(truce.isOverdue(5, 9, at(1030))).isFalse();
        assertThat(truce.isOverdue(5, 9, at(1031))).isTrue();
        assertThat(truce.isOverdue(8, 10, at(1032))).isFalse();
        assertThat(truce.isOverdue(8, 10, at(9000)))
                .as("when signers are only missing")
                .isFalse();
    }

    @Test
    void aBundleThatWasHeldBackDoesNotEndIt() {
        Truce truce = new Truce();
        assertThat(truce.isOverdue(5, 8, at(0))).isFalse();
        assertThat(truce.isOverdue(6, 9, at(20))).isFalse();
        assertThat(truce.isOverdue(7, 10, at(40))).isTrue();
    }
}
