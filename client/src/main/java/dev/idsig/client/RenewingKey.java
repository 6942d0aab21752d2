package dev.idsig.client;

import dev.idsig.Digest;
import dev.idsig.IdSignature;
import dev.idsig.Identity;
import dev.idsig.Ring;
import dev.idsig.Scheme;
import dev.idsig.Signer;
import dev.idsig.SigningContext;
import dev.idsig.SigningKey;
import dev.idsig.TrustBundle;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A name's signing key that keeps itself current. It fetches the next period's key ahead, at a random point in the
 * middle half of a period, and switches at that key's {@code notBefore}. It also asks the PKG at least daily, which is
 * how it learns of a distrust unless it has {@link Builder#bundles}.
 *
 * <p>Signing waits for the PKG only when there is no key to sign with, and throws {@link NoKeyException} if none comes
 * within {@link Builder#maxWait}. It is thread-safe.
 */
public final class RenewingKey implements AutoCloseable {
    private static final Duration LOOK_AT_THE_CLOCK = Duration.ofSeconds(1);

    private final KeyShelf shelf;
    private final Renewal renewal;
    private final Background background;
    private final Renewal.Settings settings;

    private final Duration maxWait;

    /** All signers that have no key wait for this one attempt to get one. */
    private Future<?> attempt = CompletableFuture.completedFuture(null);

    private RenewingKey(Renewal.Settings settings, @Nullable Identity identity, Duration maxWait) {
        this.settings = settings;
        this.maxWait = maxWait;
        this.shelf = new KeyShelf(settings.folder(), settings.scheme());
        this.renewal = new Renewal(settings, identity, shelf);
        this.background = new Background("idsig-key", () -> LOOK_AT_THE_CLOCK, renewal::runIfDue);
    }

    /** For a name whose keys the connection's own credential may fetch. */
    public static Builder of(Connection pkg, Identity identity) {
        return new Builder(unused -> new OnePkg(pkg, null), identity, null, false);
    }

    /** The same, from a committee whose client has credentials. */
    public static Builder ofCommittee(CommitteeClient committee, Identity identity) {
        return new Builder(unused -> committee.source(), identity, null, false);
    }

    /**
     * For a device, which trades a one-time token for a credential of its own, and keeps that and its keys in a folder.
     *
     * <p>The folder holds {@code credential.json}, which is {@code credential.pending.json} until the PKG accepts it,
     * and the keys {@code SCHEME-0.pem} and {@code SCHEME-1.pem}. Processes take turns through a POSIX lock on
     * {@code .lock}, and wait up to 30 seconds for it. A damaged key is fetched again, but a damaged credential stops
     * the start.
     *
     * @param token needed the first time, and a new one after a revocation. One that was used here is passed over
     */
    public static Builder ofDevice(Connection pkg, Path folder, @Nullable String token) {
        String checked = token == null ? null : Connection.checked(token);
        return new Builder(
                kept -> new OnePkg(pkg, new Enrolment(kept.orElseThrow(), checked)), null, folder, token != null);
    }

    /**
     * For a device of a committee, which makes a credential of its own for each node. Its folder also keeps the newest record.
     *
     * @param tokens the nodes' tokens, in any order. They are needed the first time, after a revocation, and for a node
     *     that has joined. One whose node is down is tried again when a key is next due
     */
    public static Builder ofCommitteeDevice(CommitteeClient committee, Path folder, List<String> tokens) {
        Map<Integer, String> byNode = CommitteeClient.byNode(tokens);
        return new Builder(
                kept -> new CommitteeDevice(committee.nodes(), kept.orElseThrow(), byNode),
                null,
                folder,
                !tokens.isEmpty());
    }

    public Signer signer(SigningContext context) {
        if (settings.scheme().isRing()) {
            throw new IllegalArgumentException("ring: a cyh key signs only for a ring of names");
        }
        return digest -> withKey(key -> key.signer(context).sign(digest));
    }

    /** Signs as one of a ring. Each signature takes all the members' generations from the latest bundle. */
    public Signer signer(SigningContext context, Ring ring) {
        BundleFollower bundles = settings.bundles();
        if (bundles == null || !settings.scheme().isRing()) {
            throw new IllegalArgumentException("ring: needs the scheme cyh, and a bundle for its members' generations");
        }
        return digest -> withKey(key -> signInRing(key, context, ring, bundles.get(), digest));
    }

    private static IdSignature signInRing(
            SigningKey key, SigningContext context, Ring ring, TrustBundle bundle, Digest digest) {
        if (bundle.generationOf(key.identity()) != key.generation()) {
            throw new NoKeyException(
                    "the key and the bundle are of different generations; try again after a refresh", null);
        }
        return key.signer(context, ring, bundle::generationOf).sign(digest);
    }

    /** The name that it signs as. Throws {@link NoKeyException} if the device could not enrol yet. */
    public Identity identity() {
        return renewal.identity().orElseGet(() -> withKey(SigningKey::identity));
    }

    /** The text of the key that it would sign with now, for another program. Throws {@link NoKeyException} if none. */
    public String exportSecretPem() {
        return withKey(SigningKey::exportSecretPem);
    }

    /** Until when it could sign without the PKG: {@link Instant#MAX} if keys don't expire. Empty if it can't now. */
    public Optional<Instant> signsUntil() {
        return shelf.use(keys -> renewal.choice(keys)
                .flatMap(choice -> choice.current()
                        .map(key -> key.authority()
                                .periodEnd(key.period() + (choice.hasSuccessorOf(key) ? 1 : 0))
                                .orElse(Instant.MAX))));
    }

    /** Why the last renewal failed, if it did. */
    public Optional<String> problem() {
        return renewal.failure().map(Throwable::getMessage);
    }

    /** Fetches its keys again now, as after a distrust. Throws {@link ClientException} if that fails. */
    public void renew() {
        renewal.runNow();
    }

    private <T> T withKey(Function<SigningKey, T> action) {
        return tryKey(action).orElseGet(() -> {
            Optional<String> cutShort = awaitAttempt();
            return tryKey(action).orElseThrow(() -> noKey(cutShort.or(this::problem)));
        });
    }

    /** Says why it stopped waiting, unless the attempt came to an end. */
    private Optional<String> awaitAttempt() {
        try {
            attempt().get(maxWait.toMillis(), TimeUnit.MILLISECONDS);
            return Optional.empty();
        } catch (TimeoutException e) {
            return Optional.of(settings.source() + " has given none within " + maxWait.toMillis() + " ms");
        } catch (ExecutionException e) {
            return Optional.of("the renewal failed: " + e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.of("the wait for a key was interrupted");
        }
    }

    private synchronized Future<?> attempt() {
        if (attempt.isDone()) {
            attempt = Background.THREADS.submit(renewal::runIfDue);
        }
        return attempt;
    }

    private <T> Optional<T> tryKey(Function<SigningKey, T> action) {
        return shelf.use(
                keys -> renewal.choice(keys).flatMap(KeyChoice::current).map(action));
    }

    private NoKeyException noKey(Optional<String> problem) {
        String why = shelf.use(keys -> renewal.choice(keys)
                .map(choice -> choice.identity() + " can't sign: " + choice.whyNone())
                .orElse("the device can't sign: it has not enrolled"));
        return new NoKeyException(
                why + problem.map(failure -> ", and " + failure).orElse(""),
                renewal.failure().orElse(null));
    }

    /** Stops renewing, and wipes the keys in memory. */
    @Override
    public void close() {
        background.close();
        shelf.close();
    }

    /** Sets up a renewing key. */
    public static final class Builder {
        private final Function<Optional<Path>, KeySource> sourceIn;
        private final @Nullable Identity identity;
        private final boolean hasToken;
        private @Nullable Path folder;
        private Scheme scheme = Scheme.CHCH;
        private @Nullable BundleFollower bundles;

        private Clock clock = Clock.systemUTC();
        private Duration maxWait = Duration.ofSeconds(5);

        private Builder(
                Function<Optional<Path>, KeySource> sourceIn,
                @Nullable Identity identity,
                @Nullable Path folder,
                boolean hasToken) {
            this.sourceIn = sourceIn;
            this.identity = identity;
            this.folder = folder;
            this.hasToken = hasToken;
        }

        /** Cha–Cheon by default. */
        public Builder scheme(Scheme scheme) {
            this.scheme = scheme;
            return this;
        }

        /** Stores the keys, so that it can sign after a restart while the PKG is down. */
        public Builder keepIn(Path folder) {
            this.folder = folder;
            return this;
        }

        /** Replaces a key as soon as the bundle revokes or distrusts it. Rings need this. */
        public Builder bundles(BundleFollower follower) {
            this.bundles = follower;
            return this;
        }

        /** How long signing waits for the PKG when there is no key: 5 seconds by default. Renewal goes on after that. */
        public Builder maxWait(Duration most) {
            if (most.isNegative()) {
                throw new IllegalArgumentException("maxWait: can't be negative, but is " + most);
            }
            this.maxWait = most;
            return this;
        }

        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        /**
         * Gets a key, and then renews in the background. It starts without one if the PKG is down.
         *
         * @throws NoKeyException if there is no key, and the PKG refuses the token or the credential
         */
        public RenewingKey start() {
            KeySource source = sourceIn.apply(Optional.ofNullable(folder));
            if (identity == null && !hasToken && source.loadCredentials().isEmpty()) {
                throw new IllegalArgumentException("no device has enrolled in " + folder + "; give an enrolment token");
            }
            RenewingKey key =
                    new RenewingKey(new Renewal.Settings(source, scheme, folder, bundles, clock), identity, maxWait);
            key.renewal.runIfDue();
            if (key.signsUntil().isEmpty()
                    && key.renewal.failure().orElse(null) instanceof RefusedException refusal
                    && refusal.isFinal()) {
                try (key) {
                    throw key.noKey(key.problem());
                }
            }
            key.background.start();
            return key;
        }
    }
}
