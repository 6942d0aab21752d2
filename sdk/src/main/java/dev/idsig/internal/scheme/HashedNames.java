package dev.idsig.internal.scheme;

import dev.idsig.internal.group.bls.Bls12;
import dev.idsig.internal.group.bls.G1;
import dev.idsig.internal.group.bls.G1Batch;
import java.util.stream.Stream;

/** The points Q = Hg(ident) of one batch. None is hashed before it is needed, which an item that is refused never is. */
final class HashedNames {
    private final byte[] dst;
    private final PointCache.ForBatch<G1> points;

    HashedNames(byte[] dst, PointCache.ForBatch<G1> points) {
        this.dst = dst;
        this.points = points;
    }

    Name of(byte[] ident) {
        return new Name(points.of(ident));
    }

    /** Hashes these together, which is faster than one by one. */
    void hashAll(Stream<Name> names) {
        points.computeAll(names.map(name -> name.entry).toList(), idents -> G1Batch.hashVarTime(dst, idents));
    }

    final class Name {
        private final PointCache.ForBatch<G1>.Entry entry;

        private Name(PointCache.ForBatch<G1>.Entry entry) {
            this.entry = entry;
        }

        G1 q() {
            return entry.get(ident -> Bls12.active().hashToG1(dst, ident));
        }
    }
}
