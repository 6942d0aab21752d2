package dev.idsig.pkg.node;

import dev.idsig.pkg.database.Database;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.server.StartupException;
import dev.idsig.threshold.Frost;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * What makes a PKG a node of a committee.
 *
 * @param url where the other nodes and the devices reach it
 * @param poll how often it asks each other node for news, which must be several times in a turn of a truce
 */
@ConfigurationProperties("idsig.committee")
public record NodeProperties(
        @Nullable String url,

        @DurationUnit(ChronoUnit.SECONDS) @DefaultValue("2s")
        Duration poll) {
    public NodeProperties {
        try {
            url = url == null || url.isBlank() ? null : Seat.checkedUrl(url.strip());
        } catch (IllegalArgumentException e) {
            throw new StartupException(
                    "idsig.committee.url is not a node's URL.",
                    "Give one like https://host:port, with no user, query or fragment.",
                    e);
        }
        if (poll.toMillis() < 50 || poll.compareTo(Duration.ofSeconds(10)) > 0) {
            throw new StartupException("idsig.committee.poll is " + poll + ".", "Give a time from 50ms to 10s.");
        }
    }

    /** Refuses a node that could not do its job, before anything is written. */
    public void requireUsable(String oidcAudience) {
        // No two nodes have one URL. With one audience, a node could replay a token to the others and get the whole
        // key.
        if (url != null && !oidcAudience.isBlank() && !oidcAudience.equals(url)) {
            throw new StartupException(
                    "idsig.security.oidc.audience is not this node's URL, so its tokens might be good at another node.",
                    "Set it to " + url + ", and have the issuer make tokens for that audience.");
        }
        if (url != null && Frost.whyUnavailable().isPresent()) {
            throw new StartupException(
                    "This PKG can't be a node of a committee: "
                            + Frost.whyUnavailable().get() + ".",
                    "Build it with Rust on Linux for x86-64, or leave idsig.committee.url out.");
        }
    }

    public void requireFits(Database db) {
        if (NodeStore.isNode(db) != (url != null)) {
            throw url == null
                    ? new StartupException(
                            "The PKG in " + db + " is a node of a committee.",
                            "Set idsig.committee.url to its address.")
                    : new StartupException(
                            "The PKG in " + db
                                    + " has had a whole master secret, so it can't become a node of a committee.",
                            "Give the node an empty folder and database, or leave idsig.committee.url out.");
        }
    }
}
