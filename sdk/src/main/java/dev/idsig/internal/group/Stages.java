package dev.idsig.internal.group;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/**
 * Tests the elements of many items together, and still stops early for an item that fails, as a single check would.
 * Otherwise a flood of items whose first element is bad would cost more in a batch than one by one.
 */
public final class Stages {
    private Stages() {}

    /**
     * The items that have an element which fails. A stage takes the next elements of all items that are left: one, and
     * half as many as each has had.
     *
     * @param failing gives the places of the elements that fail
     */
    public static <E> BitSet failing(List<List<E>> items, Function<List<E>, BitSet> failing) {
        BitSet failed = new BitSet();
        for (int from = 0, to = 1; ; from = to, to += 1 + to / 2) {
            List<E> elements = new ArrayList<>();
            List<Integer> owners = new ArrayList<>();
            for (int item = failed.nextClearBit(0); item < items.size(); item = failed.nextClearBit(item + 1)) {
                for (int i = from; i < Math.min(to, items.get(item).size()); i++) {
                    elements.add(items.get(item).get(i));
                    owners.add(item);
                }
            }
            if (elements.isEmpty()) {
                return failed;
            }
            failing.apply(elements).stream().forEach(place -> failed.set(owners.get(place)));
        }
    }
}
