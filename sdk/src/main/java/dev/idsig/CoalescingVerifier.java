package dev.idsig;

import dev.idsig.internal.scheduling.Dispatcher;
import dev.idsig.internal.scheduling.Job;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives concurrent small calls the speed of a batch, and shares the cores fairly among callers. Its methods block, as
 * any verifier's do, and give the same verdicts.
 *
 * <ul>
 *   <li>Whatever has queued up while the workers were busy becomes their next batch. There is no timer, and a lone
 *       small call runs at once on its own thread.
 *   <li>A large batch is cut into slices that take turns with other work, all under one {@link #snapshot}.
 *   <li>A {@linkplain #forCaller caller} who sends forgeries is kept out of the others' batches, once more than 1 in
 *       256 of its recent signatures have failed.
 * </ul>
 *
 * <p>Overload is an {@link OverloadedException}, never a verdict.
 */
public final class CoalescingVerifier implements Verifier, AutoCloseable {
    /** The most signatures that a worker takes on at once, but for a last ring. Larger batches gain little. */
    public static final int MAX_BATCH = Dispatcher.MAX_BATCH;

    private final Verifier inner;
    private final Dispatcher dispatcher;
    private final Verifier unnamed = forCaller("");

    private CoalescingVerifier(Verifier inner, Dispatcher dispatcher) {
        this.inner = inner;
        this.dispatcher = dispatcher;
    }

    /** {@code inner} does the verifying. It needs no executor of its own, and stays open when this one is closed. */
    public static Builder over(Verifier inner) {
        return new Builder(inner);
    }

    /**
     * This verifier on behalf of one caller, such as a tenant or an address. It is cheap, so make one for each call.
     * Calls that name no caller all count as one.
     */
    public Verifier forCaller(String caller) {
        return new View(caller, null);
    }

    @Override
    public Verdict verify(SignedMessage item) {
        return unnamed.verify(item);
    }

    @Override
    public BatchResult verifyAll(List<SignedMessage> items) {
        return unnamed.verifyAll(items);
    }

    /**
     * Gives signatures of another kind, such as Ed25519, their turn on the same workers and out of the caller's share.
     * They go to {@code verifier} in slices, on several threads at once, and are never merged with other calls.
     */
    public <T> BatchResult verifyAll(String caller, List<T> items, Function<List<T>, BatchResult> verifier) {
        List<T> all = List.copyOf(items);
        return all.isEmpty()
                ? new BatchResult(List.of())
                : dispatcher.verify(caller, new Job(all.size(), (from, to) -> verifier.apply(all.subList(from, to))));
    }

    @Override
    public Verifier snapshot() {
        return unnamed.snapshot();
    }

    /** The signatures that no worker has started on, a ring counting as its size. */
    public long queuedSignatures() {
        return dispatcher.queuedSignatures();
    }

    /** Refuses new calls, and returns once the workers have finished those that are queued. */
    @Override
    public void close() {
        dispatcher.close();
    }

    private final class View implements Verifier {
        private final String caller;
        private final @Nullable Verifier snapshot;

        View(String caller, @Nullable Verifier snapshot) {
            this.caller = caller;
            this.snapshot = snapshot;
        }

        @Override
        public Verdict verify(SignedMessage item) {
            return verifyAll(List.of(item)).verdicts().get(0);
        }

        @Override
        public BatchResult verifyAll(List<SignedMessage> items) {
            // With nothing to queue, the inner verifier still says whether it has any trust.
            return items.isEmpty()
                    ? (snapshot == null ? inner.snapshot() : snapshot).verifyAll(items)
                    : dispatcher.verify(caller, new Job(items, SignedMessage::signatures, snapshot));
        }

        @Override
        public Verifier snapshot() {
            return snapshot == null ? new View(caller, inner.snapshot()) : this;
        }
    }

    /** Sets up a coalescing verifier. */
    public static final class Builder {
        private static final int QUEUED_PER_THREAD = 1 << 17;

        private final Verifier inner;
        private int threads = Runtime.getRuntime().availableProcessors();
        private long maxQueued;
        private Duration maxWait = Duration.ofSeconds(10);
        private ObjIntConsumer<Duration> listener = (took, signatures) -> {};

        private Builder(Verifier inner) {
            this.inner = inner;
        }

        /** How many batches run at once. By default, one for each core. */
        public Builder threads(int threads) {
            requirePositive("threads", threads);
            this.threads = threads;
            return this;
        }

        /**
         * Calls are refused while this many signatures are queued, and a caller's large ones while it has half as many.
         * By default it is 131,072 for each thread.
         */
        public Builder maxQueued(long signatures) {
            requirePositive("maxQueued", signatures);
            this.maxQueued = signatures;
            return this;
        }

        /** A call that no worker has started on by then is refused. One that is started is finished. 10 s by default. */
        public Builder maxWait(Duration maxWait) {
            requirePositive("maxWait", maxWait.toNanos());
            this.maxWait = maxWait;
            return this;
        }

        /** Hears how long each batch took and how many signatures it had, on the thread that ran it. */
        public Builder onBatch(ObjIntConsumer<Duration> listener) {
            this.listener = listener;
            return this;
        }

        /** Starts the workers, which are daemon threads. */
        public CoalescingVerifier build() {
            long capacity = maxQueued > 0 ? maxQueued : (long) threads * QUEUED_PER_THREAD;
            return new CoalescingVerifier(
                    inner, new Dispatcher(inner, threads, capacity, maxWait, listener, OverloadedException::new));
        }

        private static void requirePositive(String name, long value) {
            if (value <= 0) {
                throw new IllegalArgumentException(name + ": must be above 0");
            }
        }
    }
}
