package dev.idsig.internal.group.bls;

import static dev.idsig.internal.group.bls.ChildJvm.check;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Native;
import dev.idsig.internal.group.kernel.KernelCall;
import java.io.File;
import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several applications in one JVM, as in a servlet container. */
@ChildJvm.Tests
class ClassLoadersTest {
    @Test
    void oneApplicationOutlivesOthersThatAreDroppedOrUnloadedAndNoneLeavesAFile(@TempDir Path folder) throws Exception {
        Path classes = Path.of(
                Blst.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        String jar = folder.resolve("sdk.jar").toString();
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "-c0f", jar, "-C", classes.toString(), "dev");
        Path unpacked = folder.resolve("unpacked");

        ChildJvm.run(Container.class, jar, "-XX:SoftRefLRUPolicyMSPerMB=0", "-Djna.tmpdir=" + unpacked)
                .assertSucceeded();

        assertThat(unpacked).isEmptyDirectory();
    }

    static final class Container {
        public static void main(String[] args) throws Exception {
            ClassLoader platform = ClassLoader.getPlatformClassLoader();
            URL jna = Native.class.getProtectionDomain().getCodeSource().getLocation();
            ClassLoader sharedJna = new URLClassLoader(new URL[] {jna}, platform);
            ClassLoader survivor = application(args[0], sharedJna);
            Reference<ClassLoader> dropped = runAndDrop(application(args[0], sharedJna));
            Reference<ClassLoader> unloaded = runAndUnloadBeside(survivor, application(args[0], platform));
            for (int round = 0; unloaded.get() != null; round++) {
                check(round < 100, "the unloaded application to be collected");
                System.gc();
                Thread.sleep(100);
            }
            check(dropped.get() != null, "JNA to hold on to a class loader, as the manual warns");
            System.runFinalization(); // JNA tidies up in a finalizer, and the JVM then unloads its library
            System.gc();
            run(survivor, Signing.class);
            Runtime.getRuntime().halt(0); // as a kill would, so that nothing is cleaned up at the exit
        }

        private static ClassLoader application(String sdk, ClassLoader parent) throws IOException {
            List<URL> urls = new ArrayList<>();
            for (String entry :
                    (sdk + File.pathSeparator + System.getProperty("java.class.path")).split(File.pathSeparator, -1)) {
                urls.add(Path.of(entry).toUri().toURL());
            }
            return new URLClassLoader(urls.toArray(URL[]::new), parent);
        }

        private static Reference<ClassLoader> runAndDrop(ClassLoader loader) throws Exception {
            run(loader, Signing.class);
            return new WeakReference<>(loader);
        }

        /** The survivor runs last, since the JDK's method handles remember the last class that used them. */
        private static Reference<ClassLoader> runAndUnloadBeside(ClassLoader survivor, ClassLoader loader)
                throws Exception {
            run(loader, Signing.class);
            run(survivor, Signing.class);
            run(loader, Unload.class);
            return new WeakReference<>(loader);
        }

        private static void run(ClassLoader loader, Class<? extends Runnable> type) throws Exception {
            FutureTask<Boolean> task = new FutureTask<>(
                    (Runnable) loader.loadClass(type.getName()).getConstructor().newInstance(), true);
            new Thread(task).start();
            task.get();
        }
    }

    /** Unloads blst and the kernel, and frees the class loader from JNA's reference and from JNA's thread. */
    public static final class Unload implements Runnable {
        @Override
        public void run() {
            Native.getNativeLibrary(Blst.class).close();
            Native.unregister(Blst.class);
            if (Native.registered(KernelCall.class)) {
                Native.getNativeLibrary(KernelCall.class).close();
                Native.unregister(KernelCall.class);
            }
            Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> Unload.class
                            .getClassLoader()
                            .equals(thread.getClass().getClassLoader()))
                    .forEach(Thread::interrupt);
        }
    }
}
