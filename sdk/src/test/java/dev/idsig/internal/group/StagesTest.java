package dev.idsig.internal.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StagesTest {
    private final List<Integer> tested = new ArrayList<>();

    private BitSet negative(List<Integer> elements) {
        tested.addAll(elements);
        BitSet failing = new BitSet();
        IntStream.range(0, elements.size()).forEach(i -> failing.set(i, elements.get(i) < 0));
        return failing;
    }

    @Test
    void findsABadElementAtAnyPlaceAndStopsSoonAfterIt() {
        for (int bad = 0; bad < 60; bad++) {
            List<Integer> item = new ArrayList<>(IntStream.range(0, 60).boxed().toList());
            item.set(bad, -1);
            tested.clear();

            assertThat(Stages.failing(List.of(List.of(), item), this::negative).stream())
                    .containsExactly(1);
            assertThat(tested).hasSizeLessThanOrEqualTo((bad + 1) * 3 / 2);
        }
    }

    @Test
    void testsEveryElementOfAnItemThatPassesOnce() {
        List<List<Integer>> items = IntStream.range(0, 20)
                .mapToObj(
                        size -> IntStream.range(100 * size, 101 * size).boxed().toList())
                .toList();

        assertThat(Stages.failing(items, this::negative).stream()).isEmpty();
        assertThat(tested)
                .containsExactlyInAnyOrderElementsOf(
                        items.stream().flatMap(List::stream).toList());
    }
}
