package dev.idsig.stress.fuzz;

import dev.idsig.cli.options.NameLists;
import dev.idsig.pkg.backup.Backups;
import dev.idsig.server.GzipBodies;
import dev.idsig.service.limits.Batches;
import dev.idsig.service.publickey.PublicKeyItems;
import dev.idsig.spring.http.Requests;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The parsers that share one run of the fuzzer. */
enum Target {
    SIGNATURES(Signatures::parsers),
    KEYS(Keys::parsers),
    AUTHORITIES(Authorities::parsers),
    BUNDLES(Bundles::parsers),
    ITEMS(() -> Stream.concat(Items.parsers().stream(), Stream.of(Batches.parser(), PublicKeyItems.parser()))
            .toList()),
    HEADERS(Requests::parsers),
    EXTRAS(Extras::parsers),
    OTHERS(() -> Stream.of(Phrases.parsers(), NameLists.parsers(), Backups.parsers(), GzipBodies.parsers())
            .flatMap(List::stream)
            .toList()),
    COMMITTEE(Committees::parsers);

    @SuppressWarnings("ImmutableEnumChecker") // holds no state
    private final Supplier<List<Parser>> parsers;

    Target(Supplier<List<Parser>> parsers) {
        this.parsers = parsers;
    }

    /** Of the target with this name, or of {@code all}. */
    static List<Parser> parsersOf(String name) {
        List<Parser> parsers = Stream.of(values())
                .filter(target -> name.equals("all") || name.equalsIgnoreCase(target.name()))
                .flatMap(target -> target.parsers.get().stream())
                .toList();
        if (parsers.isEmpty()) {
            throw new IllegalArgumentException("the target must be all, or one of " + List.of(values()));
        }
        return parsers;
    }
}
