package dev.idsig.client;

import dev.idsig.NoTrustException;
import dev.idsig.TrustBundle;
import dev.idsig.Verifier;
import dev.idsig.client.BundleSource.Offer;
import dev.idsig.protocol.Printable;
import dev.idsig.protocol.bundle.BundleJws;
import dev.idsig.protocol.files.AtomicFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a trust bundle fresh, and never lets it go back. {@code Verifier.builder().trust(follower).build()} is a
 * {@link Verifier} that follows it. A new bundle is read on the follower's own thread, so no verification waits. A
 * large one's text waits on disk meanwhile, beside the kept copy. If the follower can't write there, it uses
 * {@code java.io.tmpdir}, or else the heap.
 *
 * <p>Allow 200 bytes of heap for each revocation, and room for three bundles of up to 64 MiB beside the kept copy.
 */
public final class BundleFollower implements Supplier<TrustBundle>, AutoCloseable {
    private static final System.Logger LOG = System.getLogger(BundleFollower.class.getName());
    private static final Duration WHILE_WITHOUT_TRUST = Duration.ofSeconds(2);

    /** How a refresh ended. */
    public enum Outcome {
        APPLIED,
        UNCHANGED,
        /** The source could not be read. */
        FAILED,
        /** It offered a bundle that is forged, expired, or older or weaker than the one held. This is an alarm. */
        REFUSED
    }

    private final BundleSource source;
    private final RootKeys roots;
    private final @Nullable Path copy;
    private final List<Path> spoolIn;
    private final Clock clock;
    private final Background background;
    private final Map<Outcome, Long> outcomes = new ConcurrentHashMap<>();
    private final AtomicLong saveFailures = new AtomicLong();

    /** An expired one is held too, since nothing older may replace it. */
    private volatile @Nullable TrustBundle held;

    private volatile @Nullable String problem;
    private @Nullable String heldTag;

    /** The text of the held bundle, until it is in the copy. */
    private @Nullable BundleJws unsaved;

    private BundleFollower(Builder builder) {
        source = builder.source;
        roots = builder.roots;
        copy = builder.copy;
        clock = builder.clock;
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        spoolIn = copy == null ? List.of(temporary) : List.of(folderOf(copy), temporary);
        held = copy == null || Files.notExists(copy) ? null : load(copy, roots, spoolIn);
        Duration interval = builder.refresh;
        Duration hurried = interval.compareTo(WHILE_WITHOUT_TRUST) < 0 ? interval : WHILE_WITHOUT_TRUST;
        background = new Background("idsig-bundle", () -> hasTrust() ? interval : hurried, this::refresh);
    }

    /** Follows a PKG's {@code /v1/trust-bundle}, which needs no credential. */
    public static Builder ofPkg(Connection pkg, RootKeys roots) {
        return new Builder(BundleSource.pkg(pkg.impatient()), BundleSource.pkg(pkg), roots);
    }

    /** Follows a file that something else replaces. */
    public static Builder ofFile(Path bundle, RootKeys roots) {
        return new Builder(BundleSource.file(bundle), BundleSource.file(bundle), roots);
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file);
    }

    /** Passing over a bad copy would forget what may not be rolled back, so that is the operator's decision. */
    private static TrustBundle load(Path copy, RootKeys roots, List<Path> spoolIn) {
        try (BundleJws jws =
                BundleSource.file(copy).fetch(null, spoolIn).orElseThrow().jws()) {
            return roots.open(jws);
        } catch (ClientException | UncheckedIOException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "the saved bundle " + copy + " can't be used: " + e.getMessage()
                            + ". Pin its root key too, or remove the file to start afresh",
                    e);
        }
    }

    /** The bundle to verify by. Throws {@link NoTrustException} if there is none, or it has expired. */
    @Override
    public TrustBundle get() {
        TrustBundle bundle = held;
        if (bundle != null && !bundle.isExpiredAt(clock.instant())) {
            return bundle;
        }
        throw new NoTrustException(
                (bundle == null ? "there is no trust bundle yet" : "the trust bundle expired at " + bundle.expiresAt())
                        + problem().map(why -> "; " + why).orElse(""));
    }

    /** Whether {@link #get} would give a bundle. */
    public boolean hasTrust() {
        return latest().filter(bundle -> !bundle.isExpiredAt(clock.instant())).isPresent();
    }

    /** The last good bundle, expired or not. Give this, not the follower, to a verifier of archives. */
    public Optional<TrustBundle> latest() {
        return Optional.ofNullable(held);
    }

    /** Why the last refresh failed or was refused, if it was. */
    public Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    /** How many refreshes have ended so. */
    public long count(Outcome outcome) {
        return outcomes.getOrDefault(outcome, 0L);
    }

    /** How often the copy could not be written. */
    public long saveFailures() {
        return saveFailures.get();
    }

    /** Looks for a new bundle now. The held one stays, whatever goes wrong. */
    public Outcome refresh() {
        return refresh(source);
    }

    private synchronized Outcome refresh(BundleSource from) {
        Outcome outcome;
        try {
            outcome = from.fetch(heldTag, spoolIn).map(this::apply).orElse(Outcome.UNCHANGED);
            problem = null;
        } catch (ClientException | UncheckedIOException e) {
            outcome = Outcome.FAILED;
            report(Level.WARNING, "the last refresh failed: " + e.getMessage());
        } catch (OutOfMemoryError e) {
            outcome = Outcome.FAILED;
            report(Level.ERROR, "the last refresh ran out of memory; allow 200 bytes of heap for each revocation");
        } catch (IllegalArgumentException e) {
            outcome = Outcome.REFUSED;
            report(Level.ERROR, "the last bundle offered was refused: " + e.getMessage());
        }
        save();
        outcomes.merge(outcome, 1L, Long::sum);
        return outcome;
    }

    private Outcome apply(Offer offer) {
        try {
            return apply(roots.open(offer.jws()), offer);
        } finally {
            if (offer.jws() != unsaved) {
                offer.jws().close();
            }
        }
    }

    private Outcome apply(TrustBundle offered, Offer offer) {
        TrustBundle earlier = held;
        if (offered.equals(earlier)) {
            heldTag = offer.tag();
            return Outcome.UNCHANGED;
        }
        if (earlier != null) {
            offered.requireSuccessorOf(earlier);
        }
        if (offered.isExpiredAt(clock.instant())) {
            throw new IllegalArgumentException("it expired at " + offered.expiresAt() + "; check both clocks");
        }
        // Nothing may fail between these, not even for want of memory: a held bundle is never offered for saving again.
        BundleJws superseded = unsaved;
        held = offered;
        heldTag = offer.tag();
        unsaved = copy == null ? null : offer.jws();
        if (superseded != null) {
            superseded.close();
        }
        if (earlier == null || earlier.sequence() != offered.sequence()) {
            LOG.log(
                    Level.INFO,
                    () -> "Trusting bundle %s of %s, with %s authorities and %s"
                            .formatted(
                                    offered.sequence(),
                                    offered.domain(),
                                    offered.authorities().size(),
                                    offered.revocations()));
        }
        return Outcome.APPLIED;
    }

    /** A bundle that could not be saved is in force all the same, and each refresh tries again. */
    private void save() {
        if (copy != null && unsaved != null) {
            try {
                write(unsaved, copy);
                unsaved.close();
                unsaved = null;
            } catch (IOException | UncheckedIOException e) {
                saveFailures.incrementAndGet();
                LOG.log(
                        Level.ERROR,
                        () -> "Cannot save the trust bundle to " + copy + ", so a restart would forget it: " + e);
            }
        }
    }

    private static void write(BundleJws jws, Path file) throws IOException {
        Files.createDirectories(folderOf(file));
        try (AtomicFile next = AtomicFile.secret(file)) {
            try (OutputStream out = Files.newOutputStream(next.draft())) {
                jws.writeTo(out);
            }
            next.replace();
        }
    }

    /** Once for as long as it lasts. It may quote a server, which gets no say over the log's lines. */
    private void report(Level level, String what) {
        String line = Printable.of(what, Integer.MAX_VALUE);
        if (!line.equals(problem)) {
            LOG.log(level, () -> "Trust bundle: " + line);
        }
        problem = line;
    }

    /** Stops refreshing. The held bundle serves until it expires. */
    @Override
    public void close() {
        background.close();
    }

    /** Sets up a follower. */
    public static final class Builder {
        private final BundleSource atStart;
        private final BundleSource source;
        private final RootKeys roots;
        private @Nullable Path copy;
        private Duration refresh = Duration.ofSeconds(30);
        private Clock clock = Clock.systemUTC();

        private Builder(BundleSource atStart, BundleSource source, RootKeys roots) {
            this.atStart = atStart;
            this.source = source;
            this.roots = roots;
        }

        /** Keeps the last good bundle in this file, to start while the PKG is down and refuse rollbacks then too. */
        public Builder keepIn(Path file) {
            this.copy = file;
            return this;
        }

        /** The pause between refreshes: 30 seconds by default, and at most 2 while there is no usable bundle. */
        public Builder refresh(Duration pause) {
            if (pause.toMillis() <= 0) {
                throw new IllegalArgumentException("refresh: must be above 0, but is " + pause);
            }
            this.refresh = pause;
            return this;
        }

        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        /**
         * Refreshes once, waiting 10 seconds at most, and then in the background. It starts without a bundle if it must.
         *
         * @throws IllegalArgumentException if the kept file is there, but is no bundle of these roots
         */
        public BundleFollower start() {
            BundleFollower follower = new BundleFollower(this);
            follower.refresh(atStart);
            follower.background.start();
            return follower;
        }
    }
}
