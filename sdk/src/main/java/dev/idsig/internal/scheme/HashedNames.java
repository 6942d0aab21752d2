package dev.idsig.internal.scheme;

import dev.idsig.internal.group.bls.HashedPoint;
import java.util.stream.Stream;

/** The points Q = Hg(ident) of one batch. None is hashed before it is needed, which an item that is refused never is. */
final class HashedNames {
    private final byte[] dst;
    private final PointCache.ForBatch<HashedPoint> points;

    HashedNames(byte[] dst, PointCache.ForBatch<HashedPoint> points) {
        this.dst = dst;
        this.points = points;
    }

    Name of(byte[] ident) {
        return new Name(points.of(ident));
    }

    /** Hashes these together, which is faster than one by one. */
    void hashAll(Stream<Name> names) {
        points.computeAll(names.map(name -> name.entry).toList(), idents -> HashedPoint.ofAllVarTime(dst, idents));
    }

    final class Name {
        private final PointCache.ForBatch<HashedPoint>.Entry entry;

        private Name(PointCache.ForBatch<HashedPoint>.Entry entry) {
            this.entry = entry;
        }

        HashedPoint q() {
            return entry.get(ident -> HashedPoint.of(dst, ident));
        }
    }
}
