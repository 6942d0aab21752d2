package dev.idsig.internal.group.bls;

import dev.idsig.internal.group.NativeLibraries;
import java.io.IOException;
import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** Picks the back end once. Not in a class initializer, which would hide the cause of a failure from later callers. */
final class BackendChoice {
    private static final String PROPERTY = "idsig.backend";

    private static volatile @Nullable Bls12 chosen;

    private BackendChoice() {}

    static Bls12 get() {
        Bls12 backend = chosen;
        return backend != null ? backend : chooseOnce();
    }

    private static synchronized Bls12 chooseOnce() {
        Bls12 backend = chosen;
        if (backend == null) {
            backend = choose(NativeLibraries.setting(PROPERTY));
            chosen = backend;
        }
        return backend;
    }

    private static Bls12 choose(String wanted) {
        if (wanted.equals("java")) {
            return new JavaBackend();
        }
        if (!wanted.isEmpty() && !wanted.equals("native")) {
            throw new IllegalStateException(PROPERTY + " must be native or java");
        }
        try {
            return BlstBackend.load();
        } catch (VirtualMachineError passing) {
            throw passing;
        } catch (IOException | Error e) { // JNA throws a plain Error for another version of its own library
            String why = NativeLibraries.reason(e);
            String problem =
                    "the native library blst can't be loaded (" + why + "). It needs 64-bit Linux with glibc and"
                            + " libstdc++, or macOS, and a temporary folder that allows execution (-Djna.tmpdir names one)";
            if (wanted.equals("native")) {
                throw new IllegalStateException(problem, e);
            }
            System.getLogger("dev.idsig")
                    .log(
                            Level.WARNING,
                            "IdSig is falling back to pure Java, which is over ten times slower and NOT HARDENED"
                                    + " AGAINST TIMING ATTACKS, because " + problem);
            return new JavaBackend();
        }
    }
}
