package dev.idsig.internal.scheme;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the one point that all signatures by a key share: a name hashed to the curve, or vBNN's R decoded. Each
 * follows from its bytes alone, so the cache holds no verdict, nor anything that a forgery could spoil. Keys are strings
 * because hash tables stay fast on those even if a sender makes them collide.
 */
public final class PointCache {
    /** An entry beside its key's characters: the point, the string, and Caffeine's node and counters. */
    private static final int ENTRY_BYTES = 400;

    private final @Nullable Cache<String, Object> points;

    public PointCache(long maxBytes) {
        points = maxBytes == 0
                ? null
                : Caffeine.newBuilder()
                        .maximumWeight(maxBytes)
                        .<String, Object>weigher((key, point) -> ENTRY_BYTES + key.length())
                        .executor(Runnable::run)
                        .build();
    }

    <P> ForBatch<P> forBatch(String scheme, Class<P> type) {
        return new ForBatch<>(scheme + ':', type);
    }

    /** A batch's hold on a point that is not computed until it is needed. */
    static final class Entry<P> {
        private final String key;
        private @Nullable P point;

        private Entry(String key, @Nullable P point) {
            this.key = key;
            this.point = point;
        }

        boolean isKnown() {
            return point != null;
        }
    }

    /** A view for one batch, which gives the same entry for the same bytes, so that its terms can be merged. */
    final class ForBatch<P> {
        private final String prefix;
        private final Class<P> type;
        private Map<String, Entry<P>> seen = new HashMap<>();

        private ForBatch(String prefix, Class<P> type) {
            this.prefix = prefix;
            this.type = type;
        }

        Entry<P> entry(byte[] bytes) {
            return seen.computeIfAbsent(
                    prefix.concat(new String(bytes, ISO_8859_1)),
                    key -> new Entry<>(key, points == null ? null : type.cast(points.getIfPresent(key))));
        }

        P point(Entry<P> entry, Function<byte[], P> compute) {
            return entry.point != null ? entry.point : set(entry, compute.apply(bytes(entry)));
        }

        /** Computes together the points that are not known yet. The batch has all its entries by now. */
        void computeAll(Stream<Entry<P>> entries, Function<List<byte[]>, List<P>> compute) {
            seen = new HashMap<>();
            List<Entry<P>> unknown =
                    entries.filter(entry -> !entry.isKnown()).distinct().toList();
            List<P> computed = compute.apply(unknown.stream().map(this::bytes).toList());
            for (int i = 0; i < unknown.size(); i++) {
                set(unknown.get(i), computed.get(i));
            }
        }

        private byte[] bytes(Entry<P> entry) {
            return entry.key.substring(prefix.length()).getBytes(ISO_8859_1);
        }

        private P set(Entry<P> entry, P point) {
            entry.point = point;
            if (points != null) {
                points.put(entry.key, point);
            }
            return point;
        }
    }
}
