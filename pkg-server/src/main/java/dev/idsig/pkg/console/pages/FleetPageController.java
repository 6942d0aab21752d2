package dev.idsig.pkg.console.pages;

import dev.idsig.pkg.audit.AuditTrail;
import dev.idsig.pkg.console.Actions;
import dev.idsig.pkg.console.Console;
import dev.idsig.pkg.console.Form;
import dev.idsig.pkg.console.Pages;
import dev.idsig.pkg.console.Visit;
import dev.idsig.pkg.credentials.Credentials;
import dev.idsig.pkg.fleet.Fleet;
import dev.idsig.pkg.revocation.Identities;
import dev.idsig.protocol.lists.Csv;
import dev.idsig.protocol.pkg.AuditMessages.AuditFilter;
import dev.idsig.protocol.pkg.AuditMessages.AuditPage;
import dev.idsig.protocol.pkg.FleetMessages.FleetPage;
import dev.idsig.protocol.pkg.Page;
import dev.idsig.protocol.pkg.RevocationMessages.IdentityInfo;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.servlet.ModelAndView;

/** The fleet's list, and a name's own page. */
@Console
record FleetPageController(
        Fleet fleet, Identities identities, Credentials credentials, AuditTrail audit, Actions actions) {
    @GetMapping("/fleet")
    ModelAndView list(@RequestAttribute Visit visit, @RequestAttribute Form form) {
        return Pages.of("fleet")
                .addObject("page", page(visit, form, form.get("after"), 50))
                .addObject(
                        "states",
                        Stream.of(Fleet.State.values())
                                .map(Fleet.State::toString)
                                .toList());
    }

    private FleetPage page(Visit visit, Form form, String after, int limit) {
        return fleet.page(visit.caller(), form.get("state"), form.get("prefix").stripLeading(), after, limit);
    }

    @GetMapping("/fleet.csv")
    void export(@RequestAttribute Visit visit, @RequestAttribute Form form, HttpServletResponse response)
            throws IOException {
        Stream<String> rows = Page.all(page(visit, form, "", 1000), after -> page(visit, form, after, 1000))
                .map(page -> page.devices().stream().map(Csv::device).collect(Collectors.joining()));
        Pages.download(response, "fleet.csv", "text/csv", Stream.concat(Stream.of(Csv.FLEET_HEADER), rows));
    }

    @GetMapping("/name")
    ModelAndView name(@RequestAttribute Visit visit, @RequestAttribute Form form) {
        IdentityInfo info = identities.show(visit.caller(), form.get("name").strip());
        String name = info.identity();
        ModelAndView page = Pages.of("name").addObject("info", info);
        if (visit.mayFor(name, "audit", "admin")) {
            page.addObject("credentials", credentials.of(visit.caller(), name));
            fleet.page(visit.caller(), "", name, "", 1).devices().stream()
                    .filter(device -> device.identity().equals(name))
                    .forEach(device -> page.addObject("device", device));
        }
        if (AuditTrail.mayRead(visit.caller(), name)) {
            AuditPage history = audit.newestFirst(
                    visit.caller(), new AuditFilter(null, name, null, null, null), Long.MAX_VALUE, 20);
            page.addObject("lines", history.entries().stream().map(Sentence::of).toList());
        }
        return page;
    }

    @PostMapping("/enable")
    ModelAndView enable(@RequestAttribute Visit visit, @RequestAttribute Form form) {
        return actions.once(
                form,
                Pages.placeOfName(form.get("name")),
                () -> {
                    identities.enable(visit.caller(), form.get("name"));
                    return List.of("The name is enabled. What was revoked stays revoked, so enrol its device again.");
                },
                () -> name(visit, form));
    }
}
