package dev.idsig.extras.research;

import static dev.idsig.internal.group.Order.BLS12_381;

import dev.idsig.BatchResult;
import dev.idsig.Verdict;
import dev.idsig.extras.internal.Judge;
import dev.idsig.extras.internal.Pairings;
import dev.idsig.extras.internal.Reader;
import dev.idsig.internal.batch.Cost;
import dev.idsig.internal.batch.Equation;
import dev.idsig.internal.batch.Weighted;
import dev.idsig.internal.group.Sha256;
import dev.idsig.internal.group.Tag;
import dev.idsig.internal.group.bls.Bls12;
import dev.idsig.internal.group.bls.G1;
import dev.idsig.internal.group.bls.G1Batch;
import dev.idsig.internal.group.bls.G2;
import dev.idsig.internal.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * <b>Research.</b> Shao's aggregates: an aggregator checks the BLS signatures of its users, adds them up and adds its
 * own. The 48 bytes show that each user signed its message, and that this aggregator put exactly these together.
 *
 * <pre>
 * key        X = x·g2, for users and aggregators alike
 * share      Hi = Hg([Xi] ‖ mi, "SHAO-SHARE")    Si = xi·Hi
 * aggregate  H0 = Hg([X0] ‖ [X1] ‖ m1 ‖ … ‖ [Xℓ] ‖ mℓ, "SHAO-SEAL")    S = x0·H0 + Σ Si, if every share holds
 * verify     e(S, g2) = Π(i = 0 … ℓ) e(Hi, Xi)
 * batch      e(Σ δ·S, g2) = Π(each distinct X) e(Σ δ·H, X): ℓ + 2 pairings over the same users
 * </pre>
 *
 * This is Figure 9 of Ferrara et al., with two changes. Every hash starts with its signer's key, which stops rogue keys
 * without proofs of possession and lets keys and messages repeat. The aggregator hashes under another tag, so that none
 * of its shares passes for its seal. Security then rests on that of BGLS with prefixed keys, not on Shao's own proof.
 *
 * <p><b>Assumes</b> co-CDH for a type-3 pairing, and random oracles.
 *
 * <p><b>Misuse.</b> Anyone can be an aggregator, so a verifier must know which one to expect. A share binds neither the
 * aggregator nor the other statements: whoever sees it can put it into another aggregate, or into one several times, so
 * count distinct keys.
 */
public final class Shao {
    private static final Tag SHARE = new Tag(BLS12_381, "SHAO-SHARE");
    private static final Tag SEAL = new Tag(BLS12_381, "SHAO-SEAL");

    private Shao() {}

    /** What a user sends to the aggregator. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Share(Statement<PublicKey> statement, byte[] signature) {}

    /** An aggregate and what it is checked against. The order of the statements counts. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Item(PublicKey aggregator, List<Statement<PublicKey>> statements, byte[] signature) {
        public Item {
            statements = List.copyOf(statements);
        }
    }

    public static Verdict verify(Item item) {
        return Judge.one(aggregates(), item);
    }

    /** Takes any aggregates, and gains as far as they share keys. */
    public static BatchResult verifyAll(List<Item> items) {
        return Judge.all(items, item -> item.statements.size() + 1, item -> true, unused -> aggregates());
    }

    /** X, in 96 bytes. */
    public static final class PublicKey extends EncodedKey {
        private final G2 x;

        private PublicKey(byte[] bytes) {
            super(bytes);
            x = Bls12.active().decodeG2("the key", bytes);
        }

        public static PublicKey fromBytes(byte[] bytes) {
            return new PublicKey(bytes.clone());
        }
    }

    /** The key of a user or of an aggregator. */
    public static final class SecretKey extends SecretHolder {
        private final PublicKey publicKey;

        private SecretKey(Secret seed) {
            super(seed);
            publicKey = new PublicKey(
                    seed.use(w -> Bls12.active().g2().times(w.derive("X")).encode()));
        }

        public static SecretKey generate() {
            return Secret.newSeed(KeyType.SHAO).into(SecretKey::new);
        }

        public static SecretKey importSecret(byte[] exported) {
            return Secret.importSeed(KeyType.SHAO, exported).into(SecretKey::new);
        }

        public PublicKey publicKey() {
            return publicKey;
        }

        public Share sign(byte[] message) {
            Statement<PublicKey> statement = new Statement<>(publicKey, message);
            return new Share(
                    statement,
                    use(w -> w.times(w.derive("X"), Part.of(statement).h()).encode()));
        }

        /**
         * The aggregator's part. It checks each share, since a sum can hold although its terms don't.
         *
         * @throws IllegalArgumentException naming the shares that are not valid
         */
        public Item aggregate(List<Share> shares) {
            Statement.requireCount(shares.size());
            List<Integer> bad = Judge.all(shares, 2, Shao::shares).invalid();
            if (!bad.isEmpty()) {
                throw new IllegalArgumentException("shares: those at " + bad + " are not valid");
            }
            Bls12 bls = Bls12.active();
            List<Statement<PublicKey>> statements =
                    shares.stream().map(Share::statement).toList();
            G1 sum = bls.sumVarTime(shares.stream()
                    .map(share -> bls.decodeCurvePoint("S", share.signature))
                    .toList());
            G1 h0 = Part.seal(publicKey, statements.stream().map(Part::of).toList())
                    .h();
            return new Item(
                    publicKey,
                    statements,
                    use(w -> w.plusMultiple(sum, w.derive("X"), h0).encode()));
        }
    }

    /** A key, and what is hashed to the curve for it when first needed. */
    private static final class Part {
        private final PublicKey key;
        private final Tag tag;
        private final byte[] input;
        private @Nullable G1 h;

        private Part(PublicKey key, Tag tag, byte[] signed) {
            this.key = key;
            this.tag = tag;
            this.input = Bytes.join(key.hash, signed);
        }

        static Part of(Statement<PublicKey> statement) {
            return new Part(statement.signer(), SHARE, Sha256.hash(statement.message()));
        }

        static Part seal(PublicKey aggregator, List<Part> users) {
            return new Part(
                    aggregator,
                    SEAL,
                    Bytes.join(users.stream().map(user -> user.input).toArray(byte[][]::new)));
        }

        G1 h() {
            if (h == null) {
                h = Bls12.active().hashToG1(tag.dst(), input);
            }
            return h;
        }
    }

    private record Signature(G1 s, List<Part> parts) implements Equation.Claim {
        Signature(byte[] signature, List<Part> parts) {
            this(new Reader("the signature", signature, G1.BYTES).curvePoint("S"), parts);
        }

        @Override
        public List<G1> points() {
            return List.of(s);
        }
    }

    private static Equation<Share, ?, ?> shares() {
        return new Check<>(share -> new Signature(share.signature, List.of(Part.of(share.statement))));
    }

    static PairingEquation<Item, ?> aggregates() {
        return new Check<>(item -> {
            Statement.requireCount(item.statements.size());
            List<Part> parts =
                    new ArrayList<>(item.statements.stream().map(Part::of).toList());
            parts.add(Part.seal(item.aggregator, parts));
            return new Signature(item.signature, parts);
        });
    }

    private static final class Check<I> implements PairingEquation<I, Signature> {
        private final Bls12 bls = Bls12.active();
        private final KeyPool<PublicKey> keys = new KeyPool<>();
        private final Function<I, Signature> decoder;

        Check(Function<I, Signature> decoder) {
            this.decoder = decoder;
        }

        @Override
        public Signature decode(I item) {
            Signature signature = decoder.apply(item);
            signature.parts.forEach(part -> keys.shared(part.key));
            return signature;
        }

        @Override
        public boolean holds(Signature s) {
            Pairings product = new Pairings().times(s.s.negate(), bls.g2());
            s.parts.forEach(part -> product.times(part.h(), part.key.x));
            return product.valueVarTime().isNeutral();
        }

        @Override
        public int weighedPoints(List<Signature> claims) {
            return 1;
        }

        @Override
        public Pairings combine(Weighted<Signature> batch) {
            Pairings product =
                    new Pairings().times(G1Batch.sumVarTime(batch.terms(0)).negate(), bls.g2());
            batch.forEach((s, delta) -> s.parts.forEach(
                    part -> product.with(keys.shared(part.key).x).add(delta, part.h())));
            return product;
        }

        @Override
        public Cost cost(List<Signature> claims) {
            double parts =
                    claims.stream().mapToInt(s -> s.parts.size()).average().orElse(1);
            return new Cost(550 + 150 * parts, 600, 30 * (parts + 1), 1)
                    .withPairings((int) Math.ceil(keys.size() / parts), 190 * parts);
        }
    }
}
