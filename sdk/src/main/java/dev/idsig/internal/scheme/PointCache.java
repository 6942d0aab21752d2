package dev.idsig.internal.scheme;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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

    /** A view for one batch, which gives the same object for the same bytes, so that its terms can be merged. */
    final class ForBatch<P> {
        private final String prefix;
        private final Class<P> type;
        private final Map<String, Entry> seen = new HashMap<>();

        private ForBatch(String prefix, Class<P> type) {
            this.prefix = prefix;
            this.type = type;
        }

        Entry of(byte[] bytes) {
            return seen.computeIfAbsent(prefix.concat(new String(bytes, ISO_8859_1)), Entry::new);
        }

        /** Computes together the points that are not known yet. */
        void computeAll(List<Entry> entries, Function<List<byte[]>, List<P>> compute) {
            List<Entry> unknown = entries.stream()
                    .filter(entry -> !entry.isKnown())
                    .distinct()
                    .toList();
            List<P> computed = compute.apply(unknown.stream().map(Entry::bytes).toList());
            for (int i = 0; i < unknown.size(); i++) {
                unknown.get(i).set(computed.get(i));
            }
        }

        /** A point that is not computed until it is needed. */
        final class Entry {
            private final String key;
            private @Nullable P point;

            private Entry(String key) {
                this.key = key;
                point = points == null ? null : type.cast(points.getIfPresent(key));
            }

            boolean isKnown() {
                return point != null;
            }

            P get(Function<byte[], P> compute) {
                return point != null ? point : set(compute.apply(bytes()));
            }

            private byte[] bytes() {
                return key.substring(prefix.length()).getBytes(ISO_8859_1);
            }

            private P set(P computed) {
                point = computed;
                if (points != null) {
                    points.put(key, computed);
                }
                return computed;
            }
        }
    }
}
