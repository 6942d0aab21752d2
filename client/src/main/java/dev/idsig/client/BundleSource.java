package dev.idsig.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idsig.Digest;
import dev.idsig.protocol.bundle.BundleJws;
import dev.idsig.protocol.files.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import okhttp3.Headers;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** Where a follower gets its bundles: a PKG or a file. Neither is trusted. */
interface BundleSource {
    /** A text, which its receiver closes, and a tag that stays the same as long as the text does. */
    record Offer(BundleJws jws, @Nullable String tag) {}

    /**
     * Empty if it still has the offer with this tag.
     *
     * @param spoolIn the folders in which a long text may wait. With none, it is in the heap
     * @throws ClientException if it can't be read
     * @throws IllegalArgumentException if it has not the form of a bundle
     */
    Optional<Offer> fetch(@Nullable String heldTag, List<Path> spoolIn);

    static BundleSource pkg(Connection connection) {
        Endpoint pkg = new Endpoint(PkgClient.ROLE, connection.anonymous());
        return (heldTag, spoolIn) -> {
            try (Download download = new Download(spoolIn)) {
                Request.Builder request =
                        pkg.request("GET", "/v1/trust-bundle", null).tag(Transport.Sink.class, download);
                Transport.Reply reply =
                        pkg.send(heldTag == null ? request : request.header("If-None-Match", heldTag), Retry.SAFE);
                return reply.status() == 304 ? Optional.empty() : Optional.of(download.take());
            }
        };
    }

    static BundleSource file(Path file) {
        return (heldTag, spoolIn) -> {
            try {
                if (heldTag != null) {
                    try (InputStream in = open(file)) {
                        if (Digest.of(in).toHex().equals(heldTag)) {
                            return Optional.empty();
                        }
                    }
                }
                // The file may have been replaced again, so the tag comes from the same reading as the text.
                MessageDigest hash = MessageDigest.getInstance("SHA-256");
                try (InputStream in = new DigestInputStream(open(file), hash)) {
                    BundleJws jws = BundleJws.read(TextFile.reader(in), spoolIn);
                    return Optional.of(new Offer(jws, HexFormat.of().formatHex(hash.digest())));
                }
            } catch (IOException e) {
                throw new ClientException("cannot read " + file + ": " + TextFile.reason(e), e);
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException("SHA-256 is not available", e);
            }
        };
    }

    private static InputStream open(Path file) throws IOException {
        return TextFile.failingWhenTooLong(
                Files.newInputStream(file),
                () -> new ClientException("cannot read " + file + ": " + TextFile.tooLong(TextFile.LARGE), null));
    }

    /**
     * The replies to one request. An attempt that has timed out may still end beside a later one, so each body is kept
     * with its own tag, and whichever is not taken is closed.
     */
    final class Download implements Transport.Sink, AutoCloseable {
        private final List<Path> spoolIn;
        private @Nullable Offer offer;
        private @Nullable IllegalArgumentException refusal;
        private boolean closed;

        private Download(List<Path> spoolIn) {
            this.spoolIn = spoolIn;
        }

        @Override
        public void accept(Headers headers, InputStream body) throws IOException {
            // A tag that can't go into a header would fail every later request.
            String tag = Optional.ofNullable(headers.get("ETag"))
                    .filter(text -> text.matches("[!-~]{1,256}"))
                    .orElse(null);
            try {
                keep(new Offer(BundleJws.read(new InputStreamReader(body, UTF_8), spoolIn), tag), null);
            } catch (IllegalArgumentException e) {
                keep(null, e);
            }
        }

        private synchronized void keep(@Nullable Offer next, @Nullable IllegalArgumentException why) {
            Offer spare = closed ? next : offer;
            if (spare != null) {
                spare.jws().close();
            }
            offer = closed ? null : next;
            refusal = why;
        }

        private synchronized Offer take() {
            Offer taken = offer;
            if (taken == null) {
                throw Objects.requireNonNull(refusal);
            }
            offer = null;
            return taken;
        }

        @Override
        public synchronized void close() {
            keep(null, null);
            closed = true;
        }
    }
}
