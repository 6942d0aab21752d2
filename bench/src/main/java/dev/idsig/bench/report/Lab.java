package dev.idsig.bench.report;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs one point of a JMH suite when a table or a plot first asks for it, and adds iterations if another asks for more.
 * All run in this JVM, so they share their signatures, and the JIT compiler sees every scheme, as it does in a service.
 */
final class Lab {
    /** Microseconds an item, from the iteration with the median ratio. */
    record Reading(double subject, double baseline) {
        double ratio() {
            return subject / baseline;
        }

        double gain() {
            return baseline / subject;
        }
    }

    private final Map<String, List<Reading>> readings = new HashMap<>();
    private final int iterations;
    private final TimeValue time;

    Lab(int iterations, int millis) {
        this.iterations = iterations;
        this.time = TimeValue.milliseconds(millis);
    }

    /** For a benchmark that takes a fraction of a second, or needs a first turn to fill a cache. */
    Reading read(Class<?> suite, String method, Map<String, ?> parameters) {
        return read(suite, method, parameters, 1, iterations);
    }

    /** For a headline figure, which gets about twice the iterations. */
    Reading readClosely(Class<?> suite, String method, Map<String, ?> parameters) {
        return read(suite, method, parameters, 1, 2 * iterations + 1);
    }

    /** Half the iterations, on code that is already warm: for turns that take seconds, or a table of many points. */
    Reading readBriefly(Class<?> suite, String method, Map<String, ?> parameters) {
        return read(suite, method, parameters, 0, (iterations + 1) / 2);
    }

    /** One iteration, for a point of a plot, or to learn whether a point deserves more. */
    Reading glance(Class<?> suite, String method, Map<String, ?> parameters) {
        return read(suite, method, parameters, 0, 1);
    }

    private Reading read(Class<?> suite, String method, Map<String, ?> parameters, int warmups, int count) {
        String name = suite.getSimpleName() + "." + method + new TreeMap<>(parameters);
        List<Reading> all = readings.computeIfAbsent(name, unused -> new ArrayList<>());
        if (all.size() < count) {
            ChainedOptionsBuilder options = new OptionsBuilder()
                    .include(Pattern.quote(suite.getName() + "." + method) + "$")
                    .forks(0)
                    .warmupIterations(warmups)
                    .warmupTime(time)
                    .measurementIterations(count - all.size())
                    .measurementTime(time)
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT);
            parameters.forEach((key, value) -> options.param(key, value.toString()));
            all.addAll(run(options));
            all.sort(Comparator.comparingDouble(Reading::ratio));
            Reading median = all.get(count / 2);
            System.err.printf(
                    "%4d s  %-95s %9.1f / %7.1f us = %.3f (%.3f to %.3f)%n",
                    ManagementFactory.getRuntimeMXBean().getUptime() / 1000,
                    name,
                    median.subject,
                    median.baseline,
                    median.ratio(),
                    all.get(0).ratio(),
                    all.get(count - 1).ratio());
        }
        return all.get(all.size() / 2);
    }

    private static List<Reading> run(ChainedOptionsBuilder options) {
        try {
            List<Reading> all = new ArrayList<>();
            for (IterationResult iteration : new Runner(options.build())
                    .runSingle()
                    .getAggregatedResult()
                    .getIterationResults()) {
                all.add(new Reading(micros(iteration, "subject"), micros(iteration, "baseline")));
            }
            return all;
        } catch (RunnerException e) {
            throw new IllegalStateException(e);
        }
    }

    private static double micros(IterationResult iteration, String side) {
        return counter(iteration, side + "Nanos") / counter(iteration, side + "Items") / 1000;
    }

    private static double counter(IterationResult iteration, String name) {
        return Objects.requireNonNull(iteration.getSecondaryResults().get(name)).getScore();
    }
}
