/**
 * Signing with a name, and verifying signatures one at a time or in batches. Start at {@link dev.idsig.Verifier}.
 *
 * <p>The SDK calls the native library blst through JNA. Each thread that uses blst, a virtual one too, keeps a buffer
 * of 4 KiB. In a container that redeploys applications, put the SDK among the shared libraries, since JNA keeps its
 * class loader from being collected.
 */
@NullMarked
package dev.idsig;

import org.jspecify.annotations.NullMarked;
