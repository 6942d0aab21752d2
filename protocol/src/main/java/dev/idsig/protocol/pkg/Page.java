package dev.idsig.protocol.pkg;

import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A reply that holds part of a list. */
public interface Page {
    /** The value of {@code after} that fetches the next page. It is null on the last page. */
    @Nullable
    Object next();

    /** The first page and those that {@code after} gives for each {@link #next}, each fetched when it is needed. */
    static <T extends Page> Stream<T> all(T first, Function<String, T> after) {
        return Stream.iterate(
                first,
                Objects::nonNull,
                last -> last.next() == null ? null : after.apply(last.next().toString()));
    }
}
