package consumer;

import dev.idsig.Backend;
import dev.idsig.Identity;
import dev.idsig.Kernel;
import dev.idsig.SignedMessage;
import dev.idsig.Signer;
import dev.idsig.SigningContext;
import dev.idsig.Verifier;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Signs and verifies a batch with the starter's beans. */
@SpringBootApplication
public class Boot {
    public static void main(String[] args) {
        try (var application = SpringApplication.run(Boot.class, args)) {
            Signer signer = application.getBean(Signer.class);
            Identity name = Identity.of("consumer");
            List<SignedMessage> items = IntStream.range(0, 200)
                    .mapToObj(i -> SignedMessage.of(
                            name, SigningContext.EMPTY, new byte[i], signer.sign(new byte[i == 7 ? 0 : i])))
                    .toList();
            System.out.println(Backend.current() + " " + Kernel.current() + " "
                    + application.getBean(Verifier.class).verifyAll(items).invalid());
        }
    }
}
