package dev.idsig.protocol.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;

/** The one reader of the text files that users give IdSig: keys, tokens, authorities, bundles and lists of names. */
public final class TextFile {
    /** The limit for keys, authorities and signatures. A signature by a ring of 1,024 takes 68 KB. */
    public static final int SMALL = 1 << 20;

    /** The limit for a trust bundle, which is enough for half a million revocations. */
    public static final int LARGE = 64 << 20;

    private TextFile() {}

    public static String read(Path file, int maxBytes) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, maxBytes, UTF_8);
        }
    }

    /** Gives the text in the encoding of its byte order mark, or else in {@code usual}. Bad bytes become U+FFFD. */
    public static String read(InputStream in, int maxBytes, Charset usual) throws IOException {
        BOMInputStream marked = marked(in);
        byte[] bytes = marked.readNBytes(maxBytes + 1);
        if (bytes.length > maxBytes) {
            throw new IOException(tooLong(maxBytes));
        }
        return new String(bytes, charset(marked, usual));
    }

    /** The same text, for a caller that can't hold it whole, and that bounds the stream itself. */
    public static Reader reader(InputStream in) throws IOException {
        BOMInputStream marked = marked(in);
        return new InputStreamReader(marked, charset(marked, UTF_8));
    }

    public static String tooLong(int maxBytes) {
        return "it has more than " + (maxBytes >> 20) + " MiB; is it the right file?";
    }

    @SuppressWarnings("deprecation") // An application may have a Commons IO that lacks the builder.
    private static BOMInputStream marked(InputStream in) throws IOException {
        return new BOMInputStream(in, ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE);
    }

    private static String charset(BOMInputStream marked, Charset usual) throws IOException {
        return Objects.requireNonNullElse(marked.getBOMCharsetName(), usual.name());
    }

    /** Says why a file could not be used, without its name. The JDK's commonest exceptions say so only by their class. */
    public static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (e instanceof FileAlreadyExistsException) {
            return "it exists";
        }
        String reason = e instanceof FileSystemException named ? named.getReason() : e.getMessage();
        return reason == null ? e.toString() : reason;
    }

    /** A stream that throws that exception instead of ending, or going on, beyond {@link #LARGE} bytes. */
    public static InputStream failingWhenTooLong(InputStream in, Supplier<RuntimeException> tooLong)
            throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(in)
                .setMaxCount(LARGE + 1L)
                .setOnMaxCount((most, count) -> {
                    throw tooLong.get();
                })
                .get();
    }
}
