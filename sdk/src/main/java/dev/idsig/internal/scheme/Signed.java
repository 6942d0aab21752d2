package dev.idsig.internal.scheme;

import dev.idsig.internal.wire.Bytes;
import dev.idsig.internal.wire.Statement;
import java.util.Arrays;
import java.util.List;

/** A statement and the body of its signature, which has the scheme's length and is otherwise unchecked. */
@SuppressWarnings("ArrayRecordComponent") // never compared, and never leaves the SDK
public record Signed(Statement statement, byte[] body) {
    byte[] part(int offset, int length) {
        return Bytes.slice(body, offset, length);
    }

    /** The first parts, if they are all of one length. */
    List<byte[]> parts(int length, int count) {
        byte[][] parts = new byte[count][];
        Arrays.setAll(parts, i -> part(i * length, length));
        return Arrays.asList(parts);
    }
}
