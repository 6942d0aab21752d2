package dev.idsig.pkg.console.pages;

import dev.idsig.protocol.pkg.AuditMessages.AuditEntry;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An entry of the audit log in plain words: the actor, {@code before}, the entry's name if it has one, and {@code after}. */
public record Sentence(AuditEntry entry, String actor, String before, String after, String remark) {
    private static final Pattern DETAIL = Pattern.compile("\\{(\\w+)}");
    private static final String NAME = "<name>";

    /** Each action's words, with its details in braces. */
    static final SortedMap<String, String> WORDS = Collections.unmodifiableSortedMap(new TreeMap<>(Map.ofEntries(
            Map.entry("key.issued", "fetched a {scheme} key for <name>."),
            Map.entry("message.signed", "had a message signed as <name>."),
            Map.entry("request.refused", "was refused at {route}, from {address}: {why}."),
            Map.entry("credential.created", "made the API key “{name}”, with {permissions} for {names}."),
            Map.entry("credential.deleted", "deleted the credential “{name}”."),
            Map.entry("enrolment.created", "made an enrolment token for <name>."),
            Map.entry("enrolment.redeemed", "enrolled as <name>."),
            Map.entry("identity.revoked", "revoked <name> up to generation {generation}, from {from}."),
            Map.entry("identity.enabled", "enabled <name> again."),
            Map.entry("approval.requested", "asked to {summary}."),
            Map.entry("approval.approved", "approved the request to {summary}."),
            Map.entry("approval.rejected", "rejected the request to {summary}."),
            Map.entry("authority.created", "created authority {authority}."),
            Map.entry("authority.activated", "activated authority {authority}, and retired {retired}."),
            Map.entry("authority.distrusted", "distrusted authority {authority}, from {from}."),
            Map.entry("bundle.merged", "merged the trust bundle of sequence {sequence}."),
            Map.entry("committee.joined", "made this PKG, as a node of a committee."),
            Map.entry("committee.approved", "approved the plan {plan}, for {threshold} of {nodes}."),
            Map.entry("committee.withdrawn", "withdrew the approval of the plan {plan}."),
            Map.entry("committee.dealt", "dealt for the plan {plan}."),
            Map.entry("committee.confirmed", "confirmed the dealings of the plan {plan}."),
            Map.entry("committee.pledged", "pledged itself to the plan {plan}."),
            Map.entry("committee.committed", "committed the plan {plan}."),
            Map.entry("committee.epoch-began", "took up the record of epoch {epoch}."),
            Map.entry("committee.facts-arrived", "took up the committee's facts of sequence {sequence}."),
            Map.entry("committee.caught-up", "caught up with the other nodes after a restore."),
            Map.entry("committee.voted", "voted to replace authority {retired} by {authority}."),
            Map.entry("console.signed-in", "signed in to the console."),
            Map.entry("pkg.created", "made this PKG, with authority {authority}."),
            Map.entry("pkg.backed-up", "made a backup in {file}."),
            Map.entry("pkg.restored", "restored a backup of sequence {sequence}."),
            Map.entry("pkg.resealed", "changed the seal key."),
            Map.entry("clock.recovered", "recovered from a clock that had run ahead."))));

    /** An action of a later version is shown as it is. */
    static Sentence of(AuditEntry entry) {
        String[] halves = WORDS.getOrDefault(entry.action(), "did " + entry.action() + " " + NAME)
                .split(NAME, -1);
        String reason = detail(entry, "reason");
        String remark = (detail(entry, "disable").equals("true") ? "It was disabled too. " : "")
                + (reason.isEmpty() ? "" : "Reason: " + reason);
        return new Sentence(
                entry, actor(entry), fill(halves[0], entry), halves.length > 1 ? fill(halves[1], entry) : "", remark);
    }

    private static String actor(AuditEntry entry) {
        String[] parts = entry.actor().split(":", 2);
        String label = detail(entry, "actorLabel");
        return switch (parts[0]) {
            case "oidc" -> parts[1];
            case "credential" -> "The credential " + (label.isEmpty() ? parts[1] : "“" + label + "”");
            case "enrolment" -> "A device with a token";
            case "anonymous" -> "A stranger";
            case "operator" -> "The operator";
            case "pkg" -> "The PKG";
            case "committee" -> "This node";
            default -> entry.actor();
        };
    }

    private static String fill(String words, AuditEntry entry) {
        return DETAIL.matcher(words).replaceAll(found -> Matcher.quoteReplacement(detail(entry, found.group(1))));
    }

    private static String detail(AuditEntry entry, String name) {
        Object value = entry.details().getOrDefault(name, "");
        if (value instanceof List<?> list) {
            return list.stream().map(String::valueOf).collect(Collectors.joining(", "));
        }
        return name.equals("from")
                ? String.valueOf(value).replace('T', ' ').replace("Z", " UTC")
                : String.valueOf(value);
    }
}
