package dev.idsig.spring.http;

import dev.idsig.Identity;
import java.time.Instant;

/**
 * Remembers which requests were accepted. The default is in memory, and serves one process. Replicas that answer to one
 * host need a bean of this type on a store that they share, or each of them accepts a request once.
 *
 * <p>When the default store is full, it refuses new requests and forgets none. One signer can fill only half of it.
 */
public interface NonceStore {
    /** The answer to a claim. Only {@link #FIRST} lets the request through. */
    enum Claim {
        FIRST,
        REPLAY,
        /** The request is from before what the store remembers, so it can't be told from a replay. */
        UNKNOWN,
        /** This signer has used up its share of the store. */
        OVER_SHARE,
        FULL
    }

    /**
     * Records a request whose signature and body have been verified. Of all calls with one signer and nonce, at most one
     * may get {@link Claim#FIRST}, even at the same moment. An exception refuses the request with a 503.
     *
     * @param nonce 1 to 128 printable ASCII characters, of the signer's choosing
     * @param created when it was signed, by the signer's clock
     * @param keepUntil the record must last until then. Refuse new ones sooner than drop it
     */
    Claim claim(Identity signer, String nonce, Instant created, Instant keepUntil);
}
