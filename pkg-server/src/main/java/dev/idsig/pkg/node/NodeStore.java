package dev.idsig.pkg.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idsig.Digest;
import dev.idsig.client.RootKeys;
import dev.idsig.client.SignedBundle;
import dev.idsig.pkg.database.DamagedException;
import dev.idsig.pkg.database.Database;
import dev.idsig.pkg.database.Tally;
import dev.idsig.pkg.seal.Seal;
import dev.idsig.pkg.seal.Vault;
import dev.idsig.protocol.committee.CommitteeMessages.BundleInfo;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.protocol.committee.SignedRecord;
import dev.idsig.threshold.NodeKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A node's tables. Change them only in a turn of the ledger. */
public final class NodeStore {
    /** The seed of the node's own key. A PKG is a node if it has one. */
    public static final String KEYS = "keys";

    /** The committee's signed record. */
    public static final String RECORD = "record";

    /** The plan that its operator approved last, unless that is withdrawn. */
    public static final String APPROVED = "ceremony/plan";

    /** This is there from a restore until the node has caught up. */
    public static final String BEHIND = "behind";

    private static final int CHARACTERS_A_PAGE = 2 << 20;
    private static final int BALLOTS_A_PAGE = 1000;

    private final Database db;
    private final Vault vault;
    private final Tally changes;

    public NodeStore(Database db, Vault vault) {
        this.db = db;
        this.vault = vault;
        this.changes = new Tally(db, "changes to the committee");
    }

    public static boolean isNode(Database db) {
        return db.hasTable("committee_state")
                && db.sql("SELECT 1 FROM committee_state WHERE name = ?")
                        .param(KEYS)
                        .query(Integer.class)
                        .optional()
                        .isPresent();
    }

    public void makeKeys() {
        putAndWipe(KEYS, Seal.random(NodeKeys.SEED_BYTES));
    }

    /** It differs after every change, on any replica. */
    public long version() {
        return changes.get().orElse(0L);
    }

    /** The named values of one moment. Each stays sealed until it is used. */
    public final class Values {
        private final Map<String, String> sealed;

        private Values(Map<String, String> sealed) {
            this.sealed = sealed;
        }

        public Set<String> names() {
            return sealed.keySet();
        }

        /** Lends the value to {@code user}, and then wipes it. */
        public <T> Optional<T> use(String name, Function<byte[], T> user) {
            return Optional.ofNullable(sealed.get(name))
                    .map(column -> vault.seal()
                            .use(label(name), column, user)
                            .orElseThrow(() -> new DamagedException(
                                    "the seal key does not open a row of the table committee_state")));
        }

        public Optional<String> text(String name) {
            return use(name, bytes -> new String(bytes, UTF_8));
        }
    }

    public Values values() {
        return new Values(db
                .sql("SELECT name, sealed FROM committee_state")
                .query((row, n) -> Map.entry(row.getString(1), row.getString(2)))
                .list()
                .stream()
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    public Optional<SignedRecord> record() {
        return values().text(RECORD).map(SignedRecord::parse);
    }

    public void put(String name, String text) {
        putAndWipe(name, text.getBytes(UTF_8));
    }

    public void putAndWipe(String name, byte[] value) {
        vault.requireCurrentSeal(db);
        db.sql("INSERT INTO committee_state VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET sealed = excluded.sealed")
                .params(name, vault.seal().sealAndWipe(label(name), value))
                .update();
        changed();
    }

    public void delete(String name) {
        db.sql("DELETE FROM committee_state WHERE name = ?").param(name).update();
        changed();
    }

    /** It counts as no change, so a running node goes on with what it has read until it is restarted. */
    public void reseal(Seal next) {
        values().sealed
                .forEach((name, column) -> db.sql("UPDATE committee_state SET sealed = ? WHERE name = ?")
                        .params(vault.seal().reseal(label(name), column, next), name)
                        .update());
    }

    /** Two nodes may be under one seal key, and a row of one must not open at the other. */
    private String label(String name) {
        return "committee " + vault.installation().rootPublicKey() + " " + name;
    }

    /** A place in the list of ballots, and the hash of all up to there. */
    public record Cursor(long place, String chain) {
        public static final Cursor START = new Cursor(0, "");
    }

    public record Page(List<String> ballots, Cursor end, boolean hasMore) {
        /** Whether these could be one. Its last ballot may take it beyond its characters. */
        public static boolean fits(List<String> ballots) {
            return ballots.size() <= BALLOTS_A_PAGE
                    && ballots.stream().mapToLong(String::length).sum() <= 2L * CHARACTERS_A_PAGE;
        }
    }

    /** Whether this list of ballots passes through the cursor. After a restore it may not. */
    public boolean passesThrough(Cursor cursor) {
        return cursor.equals(Cursor.START)
                || db.sql("SELECT chain FROM committee_ballot WHERE place = ?")
                        .param(cursor.place)
                        .query(String.class)
                        .optional()
                        .equals(Optional.of(cursor.chain));
    }

    public Page ballotsAfter(Cursor start) {
        // PostgreSQL would send a thousand long ballots at once, so their lengths come first.
        List<Long> lengths = db.sql(
                        "SELECT length(ballot) FROM committee_ballot WHERE place > ? ORDER BY place LIMIT ?")
                .params(start.place, BALLOTS_A_PAGE + 1)
                .query((row, n) -> row.getLong(1))
                .list();
        int count = 0;
        for (long characters = 0;
                count < Math.min(lengths.size(), BALLOTS_A_PAGE) && characters < CHARACTERS_A_PAGE;
                count++) {
            characters += lengths.get(count);
        }
        List<String> ballots = new ArrayList<>();
        List<Cursor> cursors = db.sql(
                        "SELECT place, chain, ballot FROM committee_ballot WHERE place > ? ORDER BY place LIMIT ?")
                .params(start.place, count)
                .query((row, n) -> {
                    ballots.add(row.getString(3));
                    return new Cursor(row.getLong(1), row.getString(2));
                })
                .list();
        return new Page(ballots, cursors.isEmpty() ? start : cursors.get(cursors.size() - 1), count < lengths.size());
    }

    public void addBallots(List<String> ballots) {
        Cursor end = db.sql("SELECT place, chain FROM committee_ballot ORDER BY place DESC LIMIT 1")
                .query((row, n) -> new Cursor(row.getLong(1), row.getString(2)))
                .optional()
                .orElse(Cursor.START);
        List<Object[]> rows = new ArrayList<>();
        for (String ballot : ballots) {
            end = new Cursor(
                    end.place + 1,
                    Digest.of((end.chain + ballot).getBytes(UTF_8)).toHex());
            rows.add(new Object[] {end.place, end.chain, ballot});
        }
        db.insert("committee_ballot", rows);
        changed();
    }

    public Optional<String> bundleTag() {
        return db.sql("SELECT tag FROM committee_bundle").query(String.class).optional();
    }

    public Optional<SignedBundle> bundle(CommitteeRecord committee) {
        try {
            return db.sql("SELECT jws FROM committee_bundle")
                    .query(String.class)
                    .optional()
                    .map(jws -> SignedBundle.verify(jws, RootKeys.fromPem(committee.rootPem())));
        } catch (IllegalArgumentException e) {
            throw new DamagedException("the row of the table committee_bundle is wrong: " + e.getMessage());
        }
    }

    /**
     * Stores a bundle of the root's if it is newer than the one held, and says whether it did. It throws
     * {@link IllegalArgumentException} for one that is newer but has lost a fact, or is of an epoch after the record's.
     */
    public boolean offerBundle(SignedBundle offered, @Nullable SignedBundle held, CommitteeRecord committee) {
        BundleInfo info = BundleInfo.of(offered.bundle());
        if (info.epoch() > committee.epoch()) {
            throw new IllegalArgumentException(
                    "it is of epoch " + info.epoch() + ", and this node is in epoch " + committee.epoch());
        }
        if (held != null) {
            if (!info.isNewerThan(BundleInfo.of(held.bundle()))) {
                return false;
            }
            offered.bundle().requireSuccessorOf(held.bundle());
        }
        db.sql(
                        "INSERT INTO committee_bundle VALUES (1, ?, ?) ON CONFLICT (id) DO UPDATE SET tag = excluded.tag, jws = excluded.jws")
                .params(Digest.of(offered.jws().getBytes(UTF_8)).toHex(), offered.jws())
                .update();
        changed();
        return true;
    }

    private void changed() {
        changes.set(version() + 1);
    }
}
