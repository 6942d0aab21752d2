package consumer;

import dev.idsig.Backend;
import dev.idsig.Identity;
import dev.idsig.Kernel;
import dev.idsig.Revocations;
import dev.idsig.Scheme;
import dev.idsig.SignedMessage;
import dev.idsig.Signer;
import dev.idsig.SigningContext;
import dev.idsig.SigningKey;
import dev.idsig.TrustBundle;
import dev.idsig.Verifier;
import dev.idsig.authority.MasterKey;
import dev.idsig.client.RootKeys;
import dev.idsig.client.SignedBundle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** Signs, verifies a batch by a bundle that went through the client's libraries, and leaves key files for Boot. */
public final class Plain {
    public static void main(String[] args) throws Exception {
        MasterKey master = MasterKey.generate("example.org");
        Identity name = Identity.of("consumer");
        SigningKey key = master.extract(Scheme.CHCH, name);
        Files.writeString(Path.of("key.pem"), key.exportSecretPem());
        Files.writeString(Path.of("authority.pem"), master.authority().toPem());

        KeyPair root = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        Instant now = Instant.ofEpochSecond(Instant.now().getEpochSecond());
        var entry = new TrustBundle.AuthorityEntry(master.authority(), TrustBundle.State.ACTIVE, null, null);
        var bundle = new TrustBundle(
                "example.org", 1, now, now.plusSeconds(3600), List.of(entry), Revocations.of(List.of()));
        String jws = SignedBundle.sign(bundle, root.getPrivate()).jws();
        Verifier verifier = Verifier.builder()
                .trust(SignedBundle.verify(jws, RootKeys.of(root.getPublic())).bundle())
                .build();

        Signer signer = key.signer(SigningContext.EMPTY);
        List<SignedMessage> items = IntStream.range(0, 200)
                .mapToObj(i -> SignedMessage.of(
                        name, SigningContext.EMPTY, new byte[i], signer.sign(new byte[i == 7 ? 0 : i])))
                .toList();
        System.out.println(Backend.current() + " " + Kernel.current() + " "
                + verifier.verifyAll(items).invalid() + " module " + Verifier.class.getModule().getName());
    }
}
