package dev.idsig.client;

import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * Which failures of a call are tried again, and after how long. A {@code Retry-After} of up to 20 seconds is honoured.
 * If the server asks for more, the caller gets the refusal.
 */
public enum Retry {
    /**
     * Doing it twice is the same as doing it once. It is sent again after a broken connection, a time-out, or a 429,
     * 502, 503 or 504.
     */
    SAFE,
    /**
     * It makes something new each time, so it is sent again only if the server can't have acted on it. That is when it
     * never connected, or got a 429.
     */
    IF_NOT_DONE;

    private static final Set<Integer> PASSING = Set.of(502, 503, 504);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(200);

    /** A server that asks for more is not waited for: the caller gets the refusal. */
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(20);

    /** So that one proxy's Retry-After can't stop a device from renewing. */
    private static final Duration LONGEST_HEEDED = Duration.ofHours(1);

    /** Null to give up. */
    @Nullable
    Duration pauseAfter(ClientException failure, int attempt) {
        Duration pause = backOff(failure, attempt, FIRST_PAUSE, LONGEST_PAUSE);
        return allows(failure) && pause.compareTo(LONGEST_PAUSE) <= 0 ? pause : null;
    }

    private boolean allows(ClientException failure) {
        if (failure instanceof RefusedException refusal) {
            return refusal.status() == 429 || (this == SAFE && PASSING.contains(refusal.status()));
        }
        Throwable cause = failure.getCause();
        boolean broken = cause instanceof TimeoutException
                || (cause instanceof IOException && !(cause instanceof SSLHandshakeException));
        return cause instanceof ConnectException || cause instanceof UnknownHostException || (this == SAFE && broken);
    }

    /** Doubles up to {@code longest}, less a random part so that a fleet spreads out. Never below Retry-After. */
    static Duration backOff(RuntimeException failure, int attempt, Duration first, Duration longest) {
        long most = Math.min(first.toMillis() << Math.min(attempt - 1, 20), longest.toMillis());
        Duration pause = Duration.ofMillis(ThreadLocalRandom.current().nextLong(most / 2, most + 1));
        return failure instanceof RefusedException refusal
                ? refusal.retryAfter()
                        .filter(asked -> asked.compareTo(pause) > 0)
                        .map(asked -> asked.compareTo(LONGEST_HEEDED) < 0 ? asked : LONGEST_HEEDED)
                        .orElse(pause)
                : pause;
    }

    /** Retry-After is seconds or a date (RFC 9110, section 10.2.3). Null if it is neither. */
    static @Nullable Duration delayIn(String header) {
        try {
            return header.matches("\\d{1,9}")
                    ? Duration.ofSeconds(Long.parseLong(header))
                    : Duration.between(
                            Instant.now(), DateTimeFormatter.RFC_1123_DATE_TIME.parse(header, Instant::from));
        } catch (DateTimeParseException e) {
            return null;
        }
    }
}
