package dev.idsig.stress.million;

import dev.idsig.CoalescingVerifier;
import dev.idsig.Kernel;
import dev.idsig.SignedMessage;
import dev.idsig.Verdict;
import dev.idsig.Verifier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Signs many messages, spoils some, and requires of each the status that its fault must give: from the plain single
 * check, and then the same verdict from a batch, while other threads have theirs in the same verifier.
 *
 * <p>The seed fixes every choice. The signatures' nonces and the batches' weights are random, as they are in use, so a
 * failure prints the whole item.
 */
final class Million implements AutoCloseable {
    private static final int BATCHES_AT_ONCE = 4;
    private static final int CALLERS = 16;

    /** How a round's batches are verified. All but {@code COLD} keep one verifier for the whole run. */
    enum Route {
        WARM,
        COLD,
        NO_CACHE,
        EVICTING_CACHE,
        THREE_THREADS_A_BATCH,
        COALESCING,
        /** Each batch is cut into calls of 1 to 8 items, which the verifier merges with the others'. */
        COALESCING_SMALL_CALLS
    }

    /** How much of everything there was. */
    final SortedMap<String, Long> counts = new TreeMap<>();

    private final Random random;
    private final Domain domain;
    private final Batches batches;
    private final ExecutorService callers = Executors.newFixedThreadPool(CALLERS);
    private final Verifier plain;
    private final Verifier warm;
    private final Verifier evicting;
    private final Verifier threaded;
    private final CoalescingVerifier coalescing;
    private int rounds;

    Million(long seed, List<Integer> mix) {
        random = new Random(seed);
        domain = new Domain(random);
        batches = new Batches(domain, mix, random);
        plain = domain.trusting().cacheBytes(0).build();
        warm = domain.trusting().build();
        evicting = domain.trusting().cacheBytes(16 << 10).build();
        threaded = domain.trusting().executor(callers, 3).build();
        coalescing = CoalescingVerifier.over(warm)
                .threads(2)
                .maxWait(Duration.ofHours(1))
                .build();
    }

    /** The arguments are the number of signatures and the seed. */
    public static void main(String[] args) {
        try (Million million = new Million(Long.parseLong(args[1]), Batches.THRIFTY_MIX)) {
            System.out.println("kernel " + Kernel.current());
            int total = Integer.parseInt(args[0]);
            for (int tenths = 1; tenths <= 10; tenths++) {
                million.runUntil((long) total * tenths / 10, Integer.MAX_VALUE);
                System.out.printf(
                        "%d distinct signatures, no verdict differed, %d s of CPU%n",
                        million.domain.signed(),
                        ProcessHandle.current()
                                .info()
                                .totalCpuDuration()
                                .orElseThrow()
                                .toSeconds());
            }
            million.counts.forEach((what, count) -> System.out.printf("%9d %s%n", count, what));
        }
    }

    void runUntil(long signatures, int largestBatch) {
        while (domain.signed() < signatures) {
            List<List<Sample>> round = new ArrayList<>();
            while (round.size() < BATCHES_AT_ONCE) {
                round.add(batches.next(largestBatch));
            }
            verify(round, Route.values()[rounds++ % Route.values().length]);
        }
    }

    private void verify(List<List<Sample>> round, Route route) {
        IdentityHashMap<Sample, Verdict> alone = new IdentityHashMap<>();
        List<List<Sample>> calls = new ArrayList<>();
        for (List<Sample> batch : round) {
            batch.forEach(sample -> alone.computeIfAbsent(sample, this::checkAlone));
            count("items by route " + route, batch.size());
            for (int from = 0, to; from < batch.size(); from = to) {
                to = route == Route.COALESCING_SMALL_CALLS
                        ? Math.min(batch.size(), from + 1 + random.nextInt(8))
                        : batch.size();
                calls.add(batch.subList(from, to));
            }
            count("batches", 1);
            count("batches of %d digits".formatted(String.valueOf(batch.size()).length()), 1);
        }

        Verifier cold = domain.trusting().build();
        List<CompletableFuture<List<Verdict>>> results = new ArrayList<>();
        for (List<Sample> call : calls) {
            Verifier verifier = switch (route) {
                case WARM -> warm;
                case COLD -> cold;
                case NO_CACHE -> plain;
                case EVICTING_CACHE -> evicting;
                case THREE_THREADS_A_BATCH -> threaded;
                case COALESCING, COALESCING_SMALL_CALLS -> coalescing.forCaller("caller " + random.nextInt(64));
            };
            List<SignedMessage> items = call.stream().map(Sample::item).toList();
            results.add(CompletableFuture.supplyAsync(
                    () -> verifier.verifyAll(items).verdicts(), callers));
        }
        for (int c = 0; c < calls.size(); c++) {
            List<Sample> call = calls.get(c);
            List<Verdict> verdicts = results.get(c).join();
            for (int i = 0; i < call.size(); i++) {
                if (!verdicts.get(i).equals(alone.get(call.get(i)))) {
                    throw new AssertionError("%s alone, but %s among %d by route %s: %s"
                            .formatted(alone.get(call.get(i)), verdicts.get(i), call.size(), route, call.get(i)));
                }
            }
        }
    }

    private Verdict checkAlone(Sample sample) {
        Verdict verdict = plain.verify(sample.item());
        if (verdict.status() != sample.expected) {
            throw new AssertionError("%s alone, where %s is right: %s".formatted(verdict, sample.expected, sample));
        }
        count("scheme " + sample.scheme, 1);
        count("situation " + sample.situation, 1);
        count("fault " + sample.fault, 1);
        count("status " + sample.expected, 1);
        return verdict;
    }

    private void count(String what, long more) {
        counts.merge(what, more, Long::sum);
    }

    @Override
    public void close() {
        coalescing.close();
        callers.shutdown();
    }
}
