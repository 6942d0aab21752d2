package dev.idsig;

import dev.idsig.internal.group.Guarded;
import dev.idsig.internal.group.Temporaries;
import dev.idsig.internal.scheme.Algorithm;
import dev.idsig.internal.scheme.Algorithm.Secret;
import dev.idsig.internal.scheme.Nonces;
import dev.idsig.internal.wire.Header;
import dev.idsig.internal.wire.Ident;
import dev.idsig.internal.wire.KeyLayout;
import dev.idsig.internal.wire.Pem;
import dev.idsig.internal.wire.Statement;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** The secret key of one name, for one scheme, period and generation. It is thread-safe, and closing wipes it. */
public final class SigningKey implements AutoCloseable {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Authority authority;
    private final Scheme scheme;
    private final Identity identity;
    private final long period;
    private final int generation;
    private final Ident ident;
    private final Guarded<Secret> secret;

    /** It takes the secret unchecked. {@code MasterKey} calls it by reflection, so keep the two in step. */
    private SigningKey(
            Authority authority, Scheme scheme, Identity identity, long period, int generation, Secret secret) {
        this.authority = authority;
        this.scheme = scheme;
        this.identity = identity;
        this.period = period;
        this.generation = generation;
        this.ident = authority.ident(period, generation, identity);
        this.secret = new Guarded<>("the signing key", secret);
    }

    /**
     * Reads the text of a key file, and checks the key against the authority that it carries.
     *
     * @throws IllegalArgumentException if it is no signing key, or a damaged one
     */
    public static SigningKey fromPem(String pem) {
        try (Temporaries wiped = new Temporaries()) {
            KeyLayout layout = KeyLayout.read(wiped.add(Pem.SIGNING_KEY.readOne(pem)));
            wiped.add(layout.secret());
            return read(layout);
        }
    }

    private static SigningKey read(KeyLayout layout) {
        try {
            Scheme scheme = Scheme.numbered(layout.scheme())
                    .orElseThrow(() -> new IllegalArgumentException("unknown scheme " + layout.scheme()));
            Authority authority = Authority.fromBytes(layout.authority());
            Identity identity = Identity.of(layout.name());
            Ident ident = authority.ident(layout.period(), layout.generation(), identity);
            Secret secret = authority.keyFor(scheme).publicKey().readSecret(ident.bytes(), layout.secret());
            return new SigningKey(authority, scheme, identity, layout.period(), layout.generation(), secret);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the signing key can't be used: " + e.getMessage(), e);
        }
    }

    /** The text of a key file. Whoever reads it can sign as this name. */
    public String exportSecretPem() {
        byte[] part = secret.use(Secret::encode);
        byte[] bytes = new KeyLayout(scheme.number(), period, generation, identity.name(), authority.toBytes(), part)
                .toBytes();
        String pem = Pem.SIGNING_KEY.write(bytes);
        Arrays.fill(part, (byte) 0);
        Arrays.fill(bytes, (byte) 0);
        return pem;
    }

    /**
     * Signs as this key's name, until the key is closed.
     *
     * @throws IllegalArgumentException if the key is for a ring scheme
     */
    public Signer signer(SigningContext context) {
        if (scheme.isRing()) {
            throw new IllegalArgumentException("ring: a " + scheme.wireName() + " key signs only for a ring of names");
        }
        return digest -> sign(List.of(ident), context, digest, freshAux());
    }

    /** Signs as one of a ring in which no name was ever revoked, so that each is in generation 0. */
    public Signer signer(SigningContext context, Ring ring) {
        return signer(context, ring, member -> 0);
    }

    /**
     * Signs as one of a ring, without showing which.
     *
     * @param generations each member's current generation, all from one source, such as {@code bundle::generationOf}. A
     *     ring that lists a revoked generation is {@code REVOKED}
     * @throws IllegalArgumentException unless this is a ring key, and the ring has its name in its own generation: the
     *     signature would fail, and that would expose the signer
     */
    public Signer signer(SigningContext context, Ring ring, ToIntFunction<Identity> generations) {
        if (!scheme.isRing()) {
            throw new IllegalArgumentException("ring: only a cyh key signs for a ring, not a " + scheme.wireName());
        }
        List<Ident> members = ring.members().stream()
                .map(member -> authority.ident(period, generations.applyAsInt(member), member))
                .toList();
        // A search that stopped at the signer would show its position.
        boolean listed = false;
        for (Ident member : members) {
            listed |= MessageDigest.isEqual(member.bytes(), ident.bytes());
        }
        if (!listed) {
            int position = ring.members().indexOf(identity);
            throw new IllegalArgumentException(
                    position < 0
                            ? "ring: must have the signer's own name"
                            : "ring: lists the signer in generation "
                                    + members.get(position).generation() + ", but its key is of generation "
                                    + generation);
        }
        return digest -> sign(members, context, digest, freshAux());
    }

    private static byte[] freshAux() {
        byte[] aux = new byte[32];
        RANDOM.nextBytes(aux);
        return aux;
    }

    /** Wipes {@code aux}, on which a ring's anonymity rests. */
    IdSignature sign(List<Ident> signers, SigningContext context, Digest digest, byte[] aux) {
        Statement statement = Statement.of(signers, context.value(), digest.toBytes());
        Algorithm algorithm = scheme.algorithm();
        byte[] body = secret.use(key -> {
            try (Temporaries wiped = new Temporaries()) {
                Nonces nonces = new Nonces(algorithm, wiped.add(key.encode()), statement, wiped.add(aux));
                return key.sign(statement, wiped.add(nonces));
            }
        });
        Header header = new Header(scheme.number(), authority.numericId(), period, scheme.isRing() ? 0 : generation);
        return IdSignature.fromBytes(header.prependTo(body));
    }

    public Authority authority() {
        return authority;
    }

    public Scheme scheme() {
        return scheme;
    }

    public Identity identity() {
        return identity;
    }

    public long period() {
        return period;
    }

    public int generation() {
        return generation;
    }

    /** When its period starts. Empty if it never expires. */
    public Optional<Instant> notBefore() {
        return authority.periodStart(period);
    }

    /** When its period ends. Verifiers accept its signatures for the grace beyond. Empty if it never expires. */
    public Optional<Instant> notAfter() {
        return authority.periodEnd(period);
    }

    /** Wipes the secret. Its signers then throw {@link IllegalStateException}. */
    @Override
    public void close() {
        secret.close();
    }

    @Override
    public String toString() {
        return "SigningKey[" + identity + ", " + scheme.wireName() + ", period " + period + ", generation " + generation
                + "]";
    }
}
