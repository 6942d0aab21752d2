package dev.idsig.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idsig.Digest;
import dev.idsig.Identity;
import dev.idsig.Scheme;
import dev.idsig.SignedMessage;
import dev.idsig.SigningContext;
import dev.idsig.SigningKey;
import dev.idsig.Verifier;
import dev.idsig.authority.MasterKey;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;

/** Devices that have each signed one message of 100 bytes, with Cha–Cheon unless another scheme is asked for. */
public final class Fleet {
    public static final String CONTEXT = "telemetry/v1";
    public static final int BATCH = 1024;

    private final MasterKey master;
    private final Scheme scheme;
    private final List<Sent> sent;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Sent(String name, String message, byte[] signature) {}

    public Fleet(int devices) {
        this(MasterKey.generate("example.org"), Scheme.CHCH, devices);
    }

    private Fleet(MasterKey master, Scheme scheme, int devices) {
        this.master = master;
        this.scheme = scheme;
        sent = IntStream.range(0, devices).parallel().mapToObj(this::sign).toList();
    }

    /** The same devices, of the same authority. */
    Fleet with(Scheme other) {
        return new Fleet(master, other, sent.size());
    }

    private Sent sign(int device) {
        String name = "device-" + device + "@example.org";
        String message = "reading %092d".formatted(device);
        try (SigningKey key = master.extract(scheme, Identity.of(name))) {
            return new Sent(
                    name,
                    message,
                    key.signer(SigningContext.of(CONTEXT))
                            .sign(message.getBytes(UTF_8))
                            .toBytes());
        }
    }

    public String authorityPem() {
        return master.authority().toPem();
    }

    /** An item of each device, as JSON. */
    public List<String> items() {
        return sent.stream()
                .map(item -> "{\"identity\":\"%s\",\"message\":\"%s\",\"signature\":\"%s\"}"
                        .formatted(item.name, item.message, Base64.getEncoder().encodeToString(item.signature)))
                .toList();
    }

    /** The same items, each with another message than was signed. */
    List<String> forgeries() {
        return items().stream().map(item -> item.replace("reading", "forgery")).toList();
    }

    /** The SDK alone, from bytes to verdicts: every core verifies batches of 1,024, with one cache for all. */
    public Flow sdk() {
        return sdk(Runtime.getRuntime().availableProcessors());
    }

    Flow sdk(int threads) {
        Verifier verifier = Verifier.trusting(master.authority());
        return new Flow(threads, 0, () -> turn -> {
            int from = (int) (turn % (sent.size() / BATCH)) * BATCH;
            List<SignedMessage> batch = sent.subList(from, from + BATCH).stream()
                    .map(item -> SignedMessage.untrusted(
                            item.name, CONTEXT, Digest.of(item.message.getBytes(UTF_8)), item.signature))
                    .toList();
            if (!verifier.verifyAll(batch).allValid()) {
                throw new IllegalStateException("the SDK refused a good signature");
            }
            return BATCH;
        });
    }
}
