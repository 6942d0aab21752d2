package dev.idsig.internal.group;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.idsig.internal.group.kernel.BatchKernel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decodes elements of one group, on one thread. Those that it was shown beforehand are decoded together, by the kernel,
 * and any others plainly. Either way {@link #decode} gives the same element, or refuses it in the same words.
 */
public final class Decoder<E> {
    /** An encoding. */
    public interface Form<E> {
        /** The plain way. */
        E decode(String name, byte[] bytes) throws BadElementException;

        /** Whether the bytes pass every check that needs no arithmetic. */
        boolean isPlausible(byte[] bytes);

        /** What {@link #decode} throws for plausible bytes that it refuses. */
        BadElementException refusal(String name);

        /** Takes plausible bytes, and gives nothing for those that are refused. */
        List<Optional<E>> decodeAll(BatchKernel kernel, List<byte[]> encodings);

        /** The fewest elements for which the kernel beats the plain way. */
        int fewest();
    }

    private final Form<E> form;

    /** Keys are strings because hash tables stay fast on those even if a sender makes them collide. */
    private final Map<String, Optional<E>> ahead = new HashMap<>();

    public Decoder(Form<E> form) {
        this.form = form;
    }

    /**
     * Decodes the items' elements, each item's up to about the first that is refused.
     *
     * @return the items that are not known to have one that is refused
     */
    public <I> List<I> readAhead(List<I> items, Function<I, List<byte[]>> encodings) {
        BatchKernel kernel = BatchKernel.active();
        if (kernel == null) {
            return items;
        }
        BitSet refused = Stages.failing(items.stream().map(encodings).toList(), stage -> readAhead(kernel, stage));
        return IntStream.range(0, items.size())
                .filter(i -> !refused.get(i))
                .mapToObj(items::get)
                .toList();
    }

    /** False for bytes that {@link #decode} refuses at sight. */
    public boolean isPlausible(byte[] bytes) {
        return form.isPlausible(bytes);
    }

    private BitSet readAhead(BatchKernel kernel, List<byte[]> encodings) {
        @Nullable String[] keys = new String[encodings.size()];
        List<String> newKeys = new ArrayList<>();
        List<byte[]> unseen = new ArrayList<>();
        for (int i = 0; i < keys.length; i++) {
            if (form.isPlausible(encodings.get(i))) {
                String key = key(encodings.get(i));
                keys[i] = key;
                if (ahead.putIfAbsent(key, Optional.empty()) == null) {
                    newKeys.add(key);
                    unseen.add(encodings.get(i));
                }
            }
        }
        int share = BatchKernel.share(unseen.size(), form.fewest());
        List<Optional<E>> decoded = share == 0 ? List.of() : form.decodeAll(kernel, unseen.subList(0, share));
        for (int i = 0; i < unseen.size(); i++) {
            ahead.put(newKeys.get(i), i < share ? decoded.get(i) : plainly(unseen.get(i)));
        }
        BitSet refused = new BitSet();
        for (int i = 0; i < keys.length; i++) {
            if (ahead.getOrDefault(keys[i], Optional.empty()).isEmpty()) {
                refused.set(i);
            }
        }
        return refused;
    }

    private Optional<E> plainly(byte[] bytes) {
        try {
            return Optional.of(form.decode("", bytes));
        } catch (BadElementException refused) {
            return Optional.empty();
        }
    }

    @SuppressWarnings("NullableOptional") // unseen, refused or decoded
    public E decode(String name, byte[] bytes) throws BadElementException {
        Optional<E> known = ahead.isEmpty() ? null : ahead.get(key(bytes));
        return known == null ? form.decode(name, bytes) : known.orElseThrow(() -> form.refusal(name));
    }

    private static String key(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }
}
