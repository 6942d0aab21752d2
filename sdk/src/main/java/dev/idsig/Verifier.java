package dev.idsig;

import dev.idsig.internal.batch.Workers;
import dev.idsig.internal.scheme.PointCache;
import dev.idsig.internal.verify.Snapshot;
import dev.idsig.internal.verify.Trust;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Judges signatures. A bad one gets a verdict, never an exception; an exception means that nothing was judged, as with
 * a {@link NoTrustException}. The SDK's verifiers are thread-safe: build one and share it.
 */
public interface Verifier {
    /** A verifier of these authorities, with the {@link Builder}'s defaults. */
    static Verifier trusting(Authority... authorities) {
        return builder().trust(List.of(authorities)).build();
    }

    static Builder builder() {
        return new Builder();
    }

    Verdict verify(SignedMessage item);

    /** Throws {@link VerificationException} unless the item is valid. */
    default void verifyOrThrow(SignedMessage item) {
        Verdict verdict = verify(item);
        if (!verdict.isValid()) {
            throw new VerificationException(verdict);
        }
    }

    /**
     * Gives each item the verdict it would get alone, at a fraction of the cost. The items may mix schemes and
     * authorities, and all are judged by one reading of the clock and of the trust.
     */
    BatchResult verifyAll(List<SignedMessage> items);

    /**
     * A verifier fixed to the present trust and time, for a batch that is verified in several calls. Don't keep it
     * longer, since it never sees a revocation or an expiry.
     *
     * @throws NoTrustException if there is no trust to fix it to
     */
    default Verifier snapshot() {
        return this;
    }

    /** Sets up a verifier. */
    final class Builder {
        private final List<Authority> authorities = new ArrayList<>();
        private @Nullable Supplier<TrustBundle> bundles;
        private boolean archive;
        private Clock clock = Clock.systemUTC();
        private Workers workers = new Workers(Runnable::run, 1);
        private long cacheBytes = 32L << 20;

        private Builder() {}

        public Builder trust(Authority authority) {
            return trust(List.of(authority));
        }

        public Builder trust(Collection<Authority> more) {
            authorities.addAll(more);
            return this;
        }

        /** Trusts the bundle's authorities within their limits, and applies its revocations, until it expires. */
        public Builder trust(TrustBundle bundle) {
            return trust(() -> bundle);
        }

        /**
         * Follows a bundle that changes.
         *
         * @param latest asked once for each call, so it must answer at once; it may throw {@link NoTrustException}
         */
        public Builder trust(Supplier<TrustBundle> latest) {
            if (bundles != null) {
                throw new IllegalArgumentException("one verifier trusts one bundle, and this one has it already");
            }
            this.bundles = latest;
            return this;
        }

        /**
         * Lets an expired bundle judge items that were {@linkplain SignedMessage#receivedAt received} before it
         * expired. A later item still throws {@link NoTrustException}. With a {@code BundleFollower}, trust its
         * {@code latest()}, since the follower itself gives no expired bundle.
         */
        public Builder archive() {
            this.archive = true;
            return this;
        }

        /** The clock for a bundle's expiry, and for items that have no time of receipt. By default the system's. */
        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        /**
         * Spreads a large batch over up to this many threads: the caller's, and the rest from the executor. If the
         * executor is busy or refuses, the caller does the work. By default the caller does all of it.
         */
        public Builder executor(Executor executor, int threads) {
            if (threads < 1) {
                throw new IllegalArgumentException("threads: must be at least 1, but is " + threads);
            }
            this.workers = new Workers(executor, threads);
            return this;
        }

        /**
         * Bounds the cache of signers' points, which takes about 480 bytes a key. It is 32 MiB by default,
         * and 0 turns it off. Verdicts are never cached.
         */
        public Builder cacheBytes(long bytes) {
            if (bytes < 0) {
                throw new IllegalArgumentException("cacheBytes: can't be negative, but is " + bytes);
            }
            this.cacheBytes = bytes;
            return this;
        }

        /** Throws {@link IllegalArgumentException} unless it trusts either a bundle or authorities of one domain. */
        public Verifier build() {
            Function<Instant, Trust> trustAt = trustAt();
            Workers threads = workers;
            PointCache cache = new PointCache(cacheBytes);
            return new Direct(
                    clock::instant, now -> new Snapshot(trustAt.apply(now), now, Authority::keyFor, threads, cache));
        }

        private Function<Instant, Trust> trustAt() {
            Supplier<TrustBundle> latest = bundles;
            if (latest == null) {
                Authority.requireOneDomain(authorities);
                Trust fixed = Trust.of(authorities);
                return now -> fixed;
            }
            if (!authorities.isEmpty()) {
                throw new IllegalArgumentException("trust either a bundle or bare authorities, not both");
            }
            boolean forArchive = archive;
            return now -> {
                TrustBundle bundle = latest.get();
                return Trust.of(bundle, bundle.revocations()::revokedFrom, now, forArchive);
            };
        }

        /** Reads the clock and the trust once for each call. */
        private record Direct(Supplier<Instant> clock, Function<Instant, Snapshot> snapshotAt) implements Verifier {
            @Override
            public Verdict verify(SignedMessage item) {
                return snapshotAt.apply(clock.get()).verify(item.item());
            }

            @Override
            public BatchResult verifyAll(List<SignedMessage> items) {
                return snapshotAt
                        .apply(clock.get())
                        .verifyAll(items.stream().map(SignedMessage::item).toList());
            }

            @Override
            public Verifier snapshot() {
                Snapshot fixed = snapshotAt.apply(clock.get());
                return new Direct(fixed::now, now -> fixed);
            }
        }
    }
}
