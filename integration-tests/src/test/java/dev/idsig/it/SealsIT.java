package dev.idsig.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.idsig.Authority;
import dev.idsig.testing.Processes;
import dev.idsig.testing.Processes.Exit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The packaged PKG with its seal key in a real Vault and in SoftHSM. Vault is also its OIDC issuer. */
@Timeout(900)
class SealsIT {
    private static final Path SOFTHSM = Path.of("/usr/lib/softhsm/libsofthsm2.so");
    private static final String PIN = "pin-of-a-test";

    @TempDir
    Path desk;

    private final Map<String, String> environment = new HashMap<>();
    private Vault vault;
    private String token;

    @BeforeEach
    void startVault() throws Exception {
        vault = new Vault();
        vault.write("sys/mounts/transit", "{'type': 'transit'}");
        vault.write("transit/keys/idsig", "{}");
        vault.write("sys/policies/acl/pkg", "{'policy': 'path \\'transit/+/idsig\\' {capabilities = [\\'update\\']}'}");
        token = vault.write("auth/token/create", "{'policies': ['pkg']}")
                .at("/auth/client_token")
                .asString();
        Files.writeString(desk.resolve("token"), token + "\r\n");
        environment.put("IDSIG_DOMAIN", "example.org");
        environment.put("IDSIG_DATA_DIR", desk.resolve("pkg").toString());
    }

    @AfterEach
    void stopVault() throws Exception {
        if (vault != null) {
            vault.close();
        }
    }

    private List<String> inVault() {
        return List.of("vault.url=" + vault.url(), "vault.key=idsig", "vault.token-file=" + desk.resolve("token"));
    }

    private List<String> inFile(String name) {
        return List.of("key-file=" + desk.resolve(name));
    }

    /** Its tokens are in the folder {@code tokens}. */
    private List<String> inHsm() throws IOException {
        Processes.require(Files.exists(SOFTHSM), "SoftHSM");
        environment.put(
                "SOFTHSM2_CONF",
                Files.writeString(
                                desk.resolve("softhsm.conf"),
                                "directories.tokendir = " + Files.createDirectories(desk.resolve("tokens")))
                        .toString());
        return List.of(
                "pkcs11.config="
                        + Files.writeString(
                                desk.resolve("pkcs11.cfg"),
                                "name = idsig\nlibrary = " + SOFTHSM + "\nslotListIndex = 0\n"),
                "pkcs11.key=idsig",
                "pkcs11.pin-file=" + Files.writeString(desk.resolve("pin"), PIN + "\n"));
    }

    private List<String> inNewHsm() throws IOException {
        List<String> hsm = inHsm();
        tool("softhsm2-util", "--init-token", "--free", "--label", "test", "--pin", PIN, "--so-pin", PIN);
        tool(
                Processes.jdk("keytool"),
                "-genseckey",
                "-alias",
                "idsig",
                "-keyalg",
                "AES",
                "-keysize",
                "256",
                "-keystore",
                "NONE",
                "-storetype",
                "PKCS11",
                "-storepass",
                PIN,
                "-addprovider",
                "SunPKCS11",
                "-providerArg",
                desk.resolve("pkcs11.cfg").toString());
        return hsm;
    }

    private void tool(String... command) {
        ProcessBuilder tool = new ProcessBuilder(command);
        tool.environment().putAll(environment);
        Processes.run(tool).succeeded();
    }

    private static String[] with(List<String> seal, String... words) {
        return Stream.concat(Stream.of(words), seal.stream().map(property -> "--idsig.seal." + property))
                .toArray(String[]::new);
    }

    private static String[] reseal(List<String> from, List<String> to) {
        Stream<String> next = to.stream()
                .map(property -> property.startsWith("key-file=")
                        ? property.substring("key-file=".length())
                        : "--idsig.new-seal." + property);
        return with(from, Stream.concat(Stream.of("reseal"), next).toArray(String[]::new));
    }

    private String refusal(String... arguments) throws Exception {
        Exit exit = Jar.PKG.run(environment, arguments);
        assertThat(exit.code()).isOne();
        assertThat(exit.output()).doesNotContain(token, PIN);
        assertThat(exit.output().lines())
                .filteredOn(line -> !line.contains(" INFO "))
                .hasSize(1);
        return exit.output();
    }

    private JsonNode key(RunningJar pkg) throws Exception {
        return new PkgCalls(pkg, desk.resolve("pkg")).post("/v1/keys", "{'identity': 'a'}");
    }

    /** Each step opens what the one before it sealed, and the walk takes every pair in both directions. */
    @Test
    void theSealMovesBetweenAnyTwoPlacesAndTheKeysStayTheSame() throws Exception {
        List<String> hsm = inNewHsm();
        JsonNode key;
        try (RunningJar pkg = Jar.PKG.serve(environment, with(hsm))) {
            key = key(pkg);
        }
        assertThat(desk.resolve("pkg/seal.key")).doesNotExist();

        List<List<String>> walk = List.of(hsm, inFile("one"), inVault(), inFile("two"), hsm, inVault(), hsm);
        for (int i = 1; i < walk.size(); i++) {
            Jar.PKG.run(environment, reseal(walk.get(i - 1), walk.get(i))).succeeded();
        }

        assertThat(refusal(with(inVault(), "check-audit"))).contains("idsig.seal.pkcs11");
        try (RunningJar pkg = Jar.PKG.serve(environment, with(hsm))) {
            assertThat(key(pkg)).isEqualTo(key);
        }
        Files.writeString(desk.resolve("pin"), "wrong");
        assertThat(refusal(with(hsm, "check-audit"))).contains("CKR_PIN_INCORRECT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"vault", "hsm"})
    void aBackupThatVersion2HasSealedThereRestores(String place) throws Exception {
        Path stored = Jar.ROOT.resolve("compatibility/v2/seals");
        vault.write(
                "transit/restore/idsig",
                "{'force': true, 'backup': '"
                        + Files.readString(stored.resolve("transit-key")).strip() + "'}");
        PathUtils.copyDirectory(stored.resolve("tokens"), desk.resolve("tokens"));
        List<String> seal = place.equals("hsm") ? inHsm() : inVault();

        Jar.PKG
                .run(
                        environment,
                        with(seal, "restore", stored.resolve(place + ".backup").toString(), "--no-bundle"))
                .succeeded();
        try (RunningJar pkg = Jar.PKG.serve(environment, with(seal))) {
            assertThat(pkg.get("/v1/authorities").body())
                    .contains(Authority.fromPem(Files.readString(stored.resolve("authority.pem")))
                            .id());
        }
    }

    @Test
    void aResealThatIsKilledLeavesASealThatOpensEverything() throws Exception {
        Jar.PKG.serve(environment, with(inVault())).close();

        // The new file is written just before the transaction.
        try (RunningJar resealing = Jar.PKG.launch(environment, reseal(inVault(), inFile("next")))) {
            await().atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> Files.exists(desk.resolve("next")));
            resealing.kill();
        }

        Exit again = Jar.PKG.run(environment, reseal(inVault(), inFile("next")));
        assertThat(again.output()).containsAnyOf("The seal key is now", "idsig.seal.key-file");
        try (RunningJar pkg = Jar.PKG.serve(environment, with(inFile("next")))) {
            assertThat(key(pkg).has("key")).isTrue();
        }
    }

    @Test
    void aBackupOutlivesARotationInVaultAndAVaultThatIsDownStopsOnlyAStart() throws Exception {
        String backup = desk.resolve("backup").toString();
        try (RunningJar pkg = Jar.PKG.serve(environment, with(inVault()))) {
            JsonNode key = key(pkg);
            Jar.PKG.run(environment, with(inVault(), "backup", backup)).succeeded();
            vault.write("transit/keys/idsig/rotate", "{}");
            Jar.PKG
                    .run(
                            environment,
                            with(
                                    inVault(),
                                    "restore",
                                    backup,
                                    "--no-bundle",
                                    "--idsig.data-dir=" + desk.resolve("new")))
                    .succeeded();
            assertThat(desk.resolve("new")).isNotEmptyDirectory();

            vault.close();

            assertThat(key(pkg)).isEqualTo(key);
            new PkgCalls(pkg, desk.resolve("pkg")).post("/v1/authorities", "");
            assertThat(refusal(with(inVault()))).contains(vault.url(), "nothing answers there");
        }
    }

    @Test
    void peopleOfARealIssuerGetTheirGroupsRightsAndApproveEachOthersRequests() throws Exception {
        vault.write("identity/oidc/key/pkg", "{'allowed_client_ids': ['*']}");
        vault.write(
                "identity/oidc/role/pkg",
                "{'key': 'pkg', 'client_id': 'idsig', 'template': '{\\'name\\': {{identity.entity.name}}, \\'groups\\': {{identity.entity.groups.names}}}'}");
        String alice = idToken("alice", "desk");
        String bob = idToken("bob", "security");
        String oidc = "--idsig.security.oidc.";
        try (RunningJar pkg = Jar.PKG.serve(
                environment,
                "--idsig.approvals.required=true",
                oidc + "issuer=" + vault.url() + "/v1/identity/oidc",
                oidc + "audience=idsig",
                oidc + "claim=name",
                oidc + "grants[0].group=desk",
                oidc + "grants[0].permissions=revoke",
                oidc + "grants[0].names=truck-*",
                oidc + "grants[1].group=security",
                oidc + "grants[1].permissions=revoke,audit",
                oidc + "grants[1].names=*")) {
            String url = "--pkg-url=" + pkg.uri("");
            assertThat(new PkgCalls(pkg, desk.resolve("pkg"))
                            .send(alice, "POST", "/v1/revocations", "{'identity': 'van-1'}")
                            .statusCode())
                    .isEqualTo(403);

            Exit held = idsig(alice, "revoke", url, "--generation=5", "truck-1");
            assertThat(held.code()).isEqualTo(2);
            String id = idsig(bob, "approval", "list", url).succeeded().split(" ", 2)[0];
            assertThat(held.output()).contains("idsig approval approve " + id);
            assertThat(idsig(bob, "approval", "approve", url, id).succeeded())
                    .contains("carried out: revoke 'truck-1'");

            assertThat(idsig(bob, "audit", url, "--actor=oidc:bob", "--action=identity.revoked")
                            .succeeded())
                    .hasLineCount(1)
                    .contains("truck-1")
                    .containsPattern("actorSubject=[-0-9a-f]{36}");
        }
    }

    private String idToken(String name, String group) throws Exception {
        return vault.read(vault.person(name, group), "identity/oidc/token/pkg")
                .at("/data/token")
                .asString();
    }

    private static Exit idsig(String bearer, String... arguments) throws Exception {
        return Jar.CLI.run(Map.of("IDSIG_API_KEY", bearer), arguments);
    }
}
