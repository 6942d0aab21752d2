package dev.idsig.pkg.console.pages;

import dev.idsig.pkg.access.Permission;
import dev.idsig.pkg.audit.AuditTrail;
import dev.idsig.pkg.console.Actions;
import dev.idsig.pkg.console.Console;
import dev.idsig.pkg.console.Form;
import dev.idsig.pkg.console.Pages;
import dev.idsig.pkg.console.Visit;
import dev.idsig.protocol.Messages;
import dev.idsig.protocol.lists.Csv;
import dev.idsig.protocol.pkg.AuditMessages.AuditEntry;
import dev.idsig.protocol.pkg.AuditMessages.AuditFilter;
import dev.idsig.protocol.pkg.AuditMessages.AuditPage;
import dev.idsig.protocol.pkg.Page;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.servlet.ModelAndView;

/** The audit log, newest first. */
@Console
record AuditPageController(AuditTrail audit, Actions actions) {
    @GetMapping("/audit")
    ModelAndView list(@RequestAttribute Visit visit, @RequestAttribute Form form) {
        visit.caller().require(Permission.AUDIT, Permission.ADMIN);
        ModelAndView page = Pages.of("audit").addObject("kinds", Sentence.WORDS.keySet());
        if (!form.has("identity") && !AuditTrail.mayRead(visit.caller(), null)) {
            return page;
        }
        return actions.attempt(
                form,
                () -> {
                    AuditPage found =
                            audit.newestFirst(visit.caller(), filter(form), form.number("before", Long.MAX_VALUE), 50);
                    return page.addObject(
                                    "lines",
                                    found.entries().stream().map(Sentence::of).toList())
                            .addObject("next", found.next());
                },
                () -> page);
    }

    private static AuditFilter filter(Form form) {
        return new AuditFilter(
                form.text("action"), form.text("identity"), form.text("actor"), form.time("since"), form.time("until"));
    }

    @GetMapping("/audit.csv")
    void export(@RequestAttribute Visit visit, @RequestAttribute Form form, HttpServletResponse response)
            throws IOException {
        Function<String, AuditPage> after = id -> audit.page(visit.caller(), filter(form), Long.parseLong(id), 1000);
        Stream<String> rows = Page.all(after.apply("0"), after)
                .map(page ->
                        page.entries().stream().map(AuditPageController::row).collect(Collectors.joining()));
        Pages.download(
                response,
                "audit.csv",
                "text/csv",
                Stream.concat(
                        Stream.of(Csv.header("id", "at", "actor", "action", "identity", "details", "hash")), rows));
    }

    private static String row(AuditEntry entry) {
        return Csv.row(
                entry.id(),
                entry.at(),
                Csv.shown(entry.actor()),
                entry.action(),
                Csv.shown(Objects.requireNonNullElse(entry.identity(), "")),
                Csv.shown(Messages.write(entry.details())),
                Csv.text(entry.hash()));
    }
}
