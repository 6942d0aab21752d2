package dev.idsig.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The alert rules by themselves. {@link KafkaPauseIT} holds them against a running service. */
class AlertsIT {
    @Test
    void promtoolAcceptsTheRulesAndTheirUnitTests() throws Exception {
        assertThat(Tool.run("promtool", "check", "rules", "deploy/alerts.yml")).contains("SUCCESS");
        assertThat(Tool.run("promtool", "test", "rules", "deploy/alerts.test.yml"))
                .contains("SUCCESS");
    }

    @Test
    void promtoolAcceptsTheQueryOfEachPanel(@TempDir Path folder) throws IOException {
        JsonMapper json = JsonMapper.shared();
        List<JsonNode> queries =
                json.readTree(Jar.ROOT.resolve("deploy/dashboard.json")).findValues("expr");
        List<Map<String, ?>> rules = queries.stream()
                .<Map<String, ?>>map(query -> Map.of("record", "panel" + queries.indexOf(query), "expr", query))
                .toList();
        Path file = folder.resolve("panels.yml");
        json.writeValue(file, Map.of("groups", List.of(Map.of("name", "panels", "rules", rules))));

        assertThat(queries).isNotEmpty();
        assertThat(Tool.run("promtool", "check", "rules", file.toString()))
                .contains("SUCCESS: " + queries.size() + " rules");
    }

    @Test
    void everyAlertHasAUnitTestAndSaysWhereToLook() throws IOException {
        List<String> alerts = find("deploy/alerts.yml", "(?<=- alert: )\\w+");

        assertThat(find("deploy/alerts.test.yml", "(?<=alertname: )\\w+")).hasSameElementsAs(alerts);
        assertThat(find("deploy/alerts.yml", "description: \\S")).hasSameSizeAs(alerts);
    }

    static List<String> find(String file, String regex) throws IOException {
        List<String> found = Pattern.compile(regex)
                .matcher(Files.readString(Jar.ROOT.resolve(file)))
                .results()
                .map(MatchResult::group)
                .toList();
        assertThat(found).as("%s in %s", regex, file).isNotEmpty();
        return found;
    }
}
