package dev.idsig.pkg;

import static dev.idsig.pkg.RunningPkg.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.idsig.Authority;
import dev.idsig.Scheme;
import dev.idsig.SigningKey;
import dev.idsig.TrustBundle;
import dev.idsig.client.CommitteeClient;
import dev.idsig.client.RenewingKey;
import dev.idsig.client.RootKeys;
import dev.idsig.client.SignedBundle;
import dev.idsig.testing.Processes;
import dev.idsig.threshold.Frost;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.FileSystemUtils;

/** The backups of a committee of 2 of 2, and the folder of one of its devices, as version 2 has them. The first record lists no ballot keys. Its record fixes the ports. */
@Tag("slow")
class StoredCommitteeTest {
    private Path stored;

    @TempDir
    Path temp;

    private RunningPkg restore(int index, Engine engine) {
        Path folder = temp.resolve("node" + index);
        String seal = "--idsig.seal.key-file=" + stored.resolve("node" + index + ".seal.key");
        String database = engine.newDatabase();
        RunningPkg.commandIn(
                        folder, "restore", stored.resolve("node" + index + ".backup"), "--no-bundle", seal, database)
                .succeeded();
        RunningPkg.commandIn(folder, "admin-key", folder.resolve("admin.key"), seal, database)
                .succeeded();
        return RunningPkg.start(
                folder,
                seal,
                database,
                "--server.port=1908" + index,
                "--idsig.committee.url=http://127.0.0.1:1908" + index,
                "--idsig.committee.poll=200ms");
    }

    @ParameterizedTest
    @ValueSource(strings = {"committee", "reshared-committee"})
    void theRestoredNodesKeepTheirFactsAndGiveTheDeviceKeysOfEveryScheme(String name) throws Exception {
        stored = Path.of("../compatibility/v2", name).toAbsolutePath();
        Processes.require(Frost.whyUnavailable().isEmpty(), "cargo");
        RootKeys root = RootKeys.fromPem(Files.readString(stored.resolve("root.pem")));
        TrustBundle held = SignedBundle.verify(Files.readString(stored.resolve("trust-bundle.jws")), root)
                .bundle();
        CommitteeClient committee = CommitteeClient.of(Files.readString(stored.resolve("committee.jws")));
        Path device = temp.resolve("device");
        FileSystemUtils.copyRecursively(stored.resolve("device"), device);

        try (RunningPkg one = restore(1, Engine.SQLITE);
                RunningPkg two = restore(2, Engine.POSTGRESQL)) {
            for (RunningPkg node : List.of(one, two)) {
                await().atMost(Duration.ofMinutes(2))
                        .until(() -> !ok(RunningPkg.send(node.anonymous("/v1/committee")))
                                .hasNonNull("problem"));
            }
            await().atMost(Duration.ofMinutes(2))
                    .ignoreExceptions()
                    .untilAsserted(() -> assertThat(two.bundle().revocations()).isEqualTo(held.revocations()));
            assertThat(held.revocations().size()).isOne();
            one.revoke("van");
            two.revoke("van");
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> two.bundle().revocations().size() == 2);
            for (Scheme scheme : Scheme.values()) {
                try (RenewingKey key = RenewingKey.ofCommitteeDevice(committee, device, List.of())
                        .scheme(scheme)
                        .start()) {
                    assertThat(SigningKey.fromPem(key.exportSecretPem()).authority())
                            .isEqualTo(Authority.fromPem(Files.readString(stored.resolve("authority.pem"))));
                }
            }
        }
    }
}
