package dev.idsig.internal.scheme;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idsig.internal.group.bls.Bls12;
import dev.idsig.internal.group.bls.G1;
import dev.idsig.internal.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PointCacheTest {
    private int hashed;

    private G1 hash(byte[] unused) {
        hashed++;
        return Bls12.active().g1();
    }

    private void lookUp(PointCache cache, String scheme, int name) {
        var batch = cache.forBatch(scheme, G1.class);
        assertThat(batch.point(batch.entry(Bytes.u32(name)), this::hash)).isNotNull();
    }

    private static String lookUp(PointCache cache, int name, String computed) {
        var batch = cache.forBatch("X", String.class);
        return batch.point(batch.entry(Bytes.u32(name)), bytes -> computed);
    }

    @Test
    void hashesANameOncePerScheme() {
        PointCache cache = new PointCache(1 << 20);
        lookUp(cache, "CHCH", 1);
        lookUp(cache, "CHCH", 1);
        assertThat(hashed).isOne();

        lookUp(cache, "HESS", 1);
        assertThat(hashed).isEqualTo(2);
    }

    @Test
    void computesTogetherEachPointThatItLacksAndRemembersIt() {
        PointCache cache = new PointCache(1 << 20);
        lookUp(cache, 2, "known");
        var batch = cache.forBatch("X", String.class);
        var entries =
                Stream.of(1, 2, 3, 1).map(name -> batch.entry(Bytes.u32(name))).toList();
        List<String> computed = new ArrayList<>();

        batch.computeAll(entries.stream(), all -> {
            all.forEach(bytes -> computed.add("point " + bytes[3]));
            return computed;
        });

        assertThat(computed).containsExactly("point 1", "point 3");
        assertThat(entries)
                .map(entry -> batch.point(entry, bytes -> "late"))
                .containsExactly("point 1", "known", "point 3", "point 1");
        assertThat(lookUp(cache, 3, "late")).isEqualTo("point 3");
    }

    @Test
    void forgetsWhatDoesNotFitItsBytes() {
        PointCache cache = new PointCache(41_000);
        for (int round = 0; round < 2; round++) {
            hashed = 0;
            for (int name = 0; name < 1000; name++) {
                lookUp(cache, "CHCH", name);
            }
        }

        assertThat(hashed).isGreaterThanOrEqualTo(900);
    }
}
