package dev.idsig.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idsig.cli.io.Failure;
import dev.idsig.client.Connection;
import dev.idsig.client.PkgClient;
import dev.idsig.client.Retry;
import dev.idsig.protocol.Messages;
import dev.idsig.protocol.pkg.Page;
import java.net.URLEncoder;
import java.util.function.Function;
import java.util.stream.Stream;

/** Calls a PKG's routes with the protocol's messages. */
public final class PkgRoutes {
    private static final int PAGE = 1000;

    private final Connection connection;
    private final PkgClient pkg;

    public PkgRoutes(Connection connection) {
        this.connection = connection;
        this.pkg = new PkgClient(connection);
    }

    /** For a query's value. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    /** An id goes into a path, where encoding would leave {@code ..} as it is. */
    public static String id(String id) {
        if (!id.matches("\\p{XDigit}+")) {
            throw new Failure("an id has only hex digits");
        }
        return id;
    }

    public <T> T get(String path, Class<T> reply) {
        return read(pkg.call("GET", path, null, Retry.SAFE), reply);
    }

    /** The request's null fields are left out, and so to the PKG. */
    public <T> T post(String path, Object request, Retry retry, Class<T> reply) {
        return read(pkg.call("POST", path, Messages.write(request), retry), reply);
    }

    /** Sent again only if it was not done, since a second attempt would be told that there is no such thing. */
    public void delete(String path) {
        pkg.call("DELETE", path, null, Retry.IF_NOT_DONE);
    }

    /** {@code path} ends where its query can go on. Each page is fetched when the one before it has been used. */
    public <T extends Page> Stream<T> pages(String path, String after, Class<T> page) {
        Function<String, T> pageAfter = last -> get(path + "limit=" + PAGE + "&after=" + encode(last), page);
        return Page.all(pageAfter.apply(after), pageAfter);
    }

    private <T> T read(String json, Class<T> type) {
        return Messages.read(json, type)
                .orElseThrow(() -> new Failure(
                        "the PKG at " + connection + " did not answer with the JSON expected; check the URL"));
    }
}
