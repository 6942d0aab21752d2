package dev.idsig.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The known answers, through the packaged service. */
class ServiceVectorsIT {
    /** Items that must all get one status: a verification case has one, and a cancelling case two. */
    private record Case(String name, String status, List<JsonNode> items) {}

    private record Expected(String name, String status, JsonNode item) {}

    private static final List<Case> VERIFICATION = cases("verification");
    private static final List<Case> CANCELLING = cases("cancelling");
    private static final List<Case> ALL =
            Stream.concat(VERIFICATION.stream(), CANCELLING.stream()).toList();

    private static RunningJar service;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        service = Jar.SERVICE.serve(Vectors.trustArgument(folder));
    }

    @AfterAll
    static void stop() throws Exception {
        service.close();
    }

    @Test
    void runsOnTheNativeBackEnd() throws Exception {
        assertThat(service.output()).contains("Using the native back end");
    }

    @Test
    void namesTheKernelThatTheSdkChoosesOnThisMachine() throws Exception {
        assertThat(service.output()).contains("Batch kernel: " + KernelIT.chosen());
        assertThat(service.get("/actuator/info").body()).isEqualTo("{\"kernel\":\"" + KernelIT.chosen() + "\"}");
    }

    @TestFactory
    Stream<DynamicTest> givesEachItemItsStatusAlone() {
        return expectations(ALL).stream()
                .map(expected -> dynamicTest(expected.name(), () -> {
                    JsonNode result = post("/v1/verify", expected.item());
                    assertThat(result.get("status").asString()).as("%s", result).isEqualTo(expected.status());
                    assertThat(result.has("detail"))
                            .isEqualTo(!expected.status().equals("VALID"));
                }));
    }

    @TestFactory
    Stream<DynamicTest> reportsBothSignaturesWhenTheirErrorsCancel() {
        return CANCELLING.stream()
                .map(pair -> dynamicTest(pair.name(), () -> assertBatch(expectations(List.of(pair)))));
    }

    /** With no other bad item to fail the combined test, a careless batch would accept all of these. */
    @TestFactory
    Stream<DynamicTest> findsEachBadCaseAmongValidItems() {
        List<Case> valid = ALL.stream().filter(c -> c.status().equals("VALID")).toList();
        Random random = new Random(1);
        return ALL.stream().filter(c -> !c.status().equals("VALID")).map(bad -> {
            String scheme = bad.name().substring(0, bad.name().indexOf(':') + 1);
            List<Expected> batch = expectations(Stream.concat(
                            valid.stream().filter(c -> c.name().startsWith(scheme)), Stream.of(bad))
                    .toList());
            Collections.shuffle(batch, random);
            return dynamicTest(bad.name(), () -> assertBatch(batch));
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 7, 33, 100, 1200})
    void givesEachItemItsStatusInShuffledMixedBatchesOf(int size) throws Exception {
        List<Expected> all = expectations(ALL);
        while (all.size() < size) {
            all.addAll(expectations(ALL));
        }
        Collections.shuffle(all, new Random(size));
        for (int from = 0; from < all.size(); from += size) {
            assertBatch(all.subList(from, Math.min(all.size(), from + size)));
        }
    }

    /** Concurrent requests share batches, so here errors could cancel across requests. */
    @Test
    void givesEachItemItsStatusWhenSingleRequestsComeAtOnce() throws Exception {
        List<Expected> all = expectations(ALL);
        ExecutorService callers = Executors.newFixedThreadPool(32);
        try {
            List<Future<JsonNode>> replies = all.stream()
                    .map(expected -> callers.submit(() -> post("/v1/verify", expected.item())))
                    .toList();
            for (int i = 0; i < all.size(); i++) {
                assertThat(replies.get(i).get().get("status").asString())
                        .as(all.get(i).name())
                        .isEqualTo(all.get(i).status());
            }
        } finally {
            callers.shutdownNow();
        }
    }

    private static void assertBatch(List<Expected> batch) throws Exception {
        ObjectNode body = JsonMapper.shared().createObjectNode();
        batch.forEach(expected ->
                body.withArray("items").add(((ObjectNode) expected.item().deepCopy()).put("id", expected.name())));

        JsonNode reply = post("/v1/verify/batch", body);

        assertThat(reply.get("results")
                        .valueStream()
                        .map(r -> r.get("id").asString() + " is "
                                + r.get("status").asString()))
                .containsExactlyElementsOf(
                        batch.stream().map(e -> e.name() + " is " + e.status()).toList());
        List<Integer> invalid = IntStream.range(0, batch.size())
                .filter(i -> !batch.get(i).status().equals("VALID"))
                .boxed()
                .toList();
        assertThat(reply.get("invalid").valueStream().map(JsonNode::asInt)).containsExactlyElementsOf(invalid);
        assertThat(reply.get("allValid").asBoolean()).isEqualTo(invalid.isEmpty());
        assertThat(reply.get("total").asInt()).isEqualTo(batch.size());
    }

    private static JsonNode post(String route, JsonNode body) throws Exception {
        HttpResponse<String> response = service.post(route + "?at=item", body.toString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JsonMapper.shared().readTree(response.body());
    }

    private static List<Expected> expectations(List<Case> cases) {
        List<Expected> all = new ArrayList<>();
        cases.forEach(c -> c.items().forEach(item -> all.add(new Expected(c.name(), c.status(), item))));
        return all;
    }

    private static List<Case> cases(String part) {
        List<Case> cases = Vectors.ALL
                .get(part)
                .valueStream()
                .map(c -> new Case(
                        c.get("name").asString(),
                        c.get("status").asString(),
                        c.has("item")
                                ? List.of(c.get("item"))
                                : c.get("items").valueStream().toList()))
                .toList();
        assertThat(cases).isNotEmpty();
        return cases;
    }
}
