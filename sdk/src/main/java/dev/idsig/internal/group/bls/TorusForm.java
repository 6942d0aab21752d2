package dev.idsig.internal.group.bls;

import dev.idsig.internal.group.BadElementException;
import dev.idsig.internal.group.Decoder;
import dev.idsig.internal.group.kernel.BatchKernel;
import dev.idsig.internal.group.kernel.BatchKernel.Operation;
import dev.idsig.internal.group.kernel.KernelCall;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An encoded element of Fp12 that is known to be cyclotomic, for one thread. The kernel tests and multiplies such
 * elements as they are encoded, so those that it has read are decoded only if something asks for their value.
 */
public final class TorusForm {
    /** Only of an element that the kernel has read. */
    final byte @Nullable [] bytes;

    private @Nullable Gt value;

    private TorusForm(byte @Nullable [] bytes, @Nullable Gt value) {
        this.bytes = bytes;
        this.value = value;
    }

    /** For {@link Bls12#decodeCyclotomic}. */
    public static Decoder<TorusForm> decoder() {
        return new Decoder<>(new Cyclotomic());
    }

    public Gt value() {
        if (value == null) {
            value = Bls12.active().decodeCyclotomic("an element that the kernel took", Objects.requireNonNull(bytes));
        }
        return value;
    }

    private static final class Cyclotomic implements Decoder.Form<TorusForm> {
        @Override
        public TorusForm decode(String name, byte[] bytes) {
            return new TorusForm(null, Bls12.active().decodeCyclotomic(name, bytes));
        }

        @Override
        public boolean isPlausible(byte[] bytes) {
            return Bls12.active().isNative() && bytes.length == Gt.BYTES && Encodings.coefficientsAreInRange(bytes);
        }

        @Override
        public BadElementException refusal(String name) {
            return BadElementException.outsideSubgroup(name);
        }

        @Override
        public List<Optional<TorusForm>> decodeAll(BatchKernel kernel, List<byte[]> encodings) {
            int count = encodings.size();
            try (KernelCall call = kernel.open(Operation.GT_TEST, count * Gt.BYTES, 0, count)) {
                encodings.forEach(call::put);
                call.run();
                byte[] cyclotomic = call.bytes(count);
                return IntStream.range(0, count)
                        .mapToObj(i -> cyclotomic[i] == 1
                                ? Optional.of(new TorusForm(encodings.get(i), null))
                                : Optional.<TorusForm>empty())
                        .toList();
            }
        }

        @Override
        public int fewest() {
            return 1;
        }
    }
}
