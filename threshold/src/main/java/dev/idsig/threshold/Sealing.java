package dev.idsig.threshold;

import dev.idsig.internal.wire.Bytes;
import java.util.Arrays;
import java.util.Optional;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.hpke.HPKE;
import org.bouncycastle.crypto.hpke.HPKEContext;
import org.bouncycastle.crypto.hpke.HPKEContextWithEncapsulation;
import org.bouncycastle.math.ec.rfc7748.X25519;

/** HPKE's base mode (RFC 9180) with X25519, HKDF-SHA256 and AES-256-GCM. The sealed form is {@code enc ‖ ciphertext}. */
public final class Sealing {
    public static final int KEY_BYTES = 32;

    /** How much longer the sealed form is. */
    static final int OVERHEAD = KEY_BYTES + 16;

    private static final byte[] NO_AAD = {};
    private static final String SMALL_ORDER = "an X25519 point of small order would hide nothing";

    private final AsymmetricCipherKeyPair pair;

    private Sealing(AsymmetricCipherKeyPair pair) {
        this.pair = pair;
    }

    public static Sealing generate() {
        return new Sealing(suite().generatePrivateKey());
    }

    public static Sealing importSecret(byte[] privateKey) {
        if (privateKey.length != KEY_BYTES) {
            throw new IllegalArgumentException(privateKey.length + " bytes, but an X25519 private key has 32");
        }
        return new Sealing(suite().deserializePrivateKey(privateKey, null));
    }

    public byte[] publicKey() {
        return suite().serializePublicKey(pair.getPublic());
    }

    /** Wipes the secret. It refuses a public key that is not 32 bytes, or is a point of small order. */
    public static byte[] sealAndWipe(byte[] publicKey, byte[] info, byte[] secret) {
        try {
            requireLength(publicKey);
            HPKE hpke = suite();
            HPKEContextWithEncapsulation context = hpke.setupBaseS(hpke.deserializePublicKey(publicKey), info);
            return Bytes.join(context.getEncapsulation(), context.seal(NO_AAD, secret));
        } catch (InvalidCipherTextException | IllegalStateException e) {
            throw new IllegalArgumentException(SMALL_ORDER, e);
        } finally {
            Arrays.fill(secret, (byte) 0);
        }
    }

    /** Throws what {@link #sealAndWipe} would for this public key. */
    public static void requireUsable(byte[] publicKey) {
        requireLength(publicKey);
        // Every X25519 scalar is a multiple of the cofactor, so any one finds such a point.
        if (!X25519.calculateAgreement(new byte[KEY_BYTES], 0, publicKey, 0, new byte[KEY_BYTES], 0)) {
            throw new IllegalArgumentException(SMALL_ORDER);
        }
    }

    private static void requireLength(byte[] publicKey) {
        if (publicKey.length != KEY_BYTES) {
            throw new IllegalArgumentException(publicKey.length + " bytes, but an X25519 public key has 32");
        }
    }

    /** Gives nothing if it is damaged, or was sealed to another key or with another {@code info}. */
    public Optional<byte[]> open(byte[] info, byte[] sealed) {
        try {
            HPKEContext context = suite().setupBaseR(Arrays.copyOf(sealed, KEY_BYTES), pair, info);
            return Optional.of(context.open(
                    NO_AAD, Arrays.copyOfRange(sealed, Math.min(KEY_BYTES, sealed.length), sealed.length)));
        } catch (InvalidCipherTextException | IllegalStateException e) {
            return Optional.empty();
        }
    }

    /** Bouncy Castle's object holds state, so threads can't share one. */
    private static HPKE suite() {
        return new HPKE(HPKE.mode_base, HPKE.kem_X25519_SHA256, HPKE.kdf_HKDF_SHA256, HPKE.aead_AES_GCM256);
    }
}
