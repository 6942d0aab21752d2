package dev.idsig.internal.batch;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.random.RandomGenerator;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * The random choices of one batch: the key stream of AES-256 in counter mode, under a fresh key from the source. A batch
 * needs about 50 bytes an item, which the system's source is slow to give. Bounded draws are exactly uniform.
 */
class Coins implements RandomGenerator {
    private static final byte[] ZEROS = new byte[1024];

    private final Cipher stream;
    private ByteBuffer buffer = ByteBuffer.allocate(0);

    Coins(Random source) {
        byte[] key = new byte[32];
        source.nextBytes(key);
        try {
            stream = Cipher.getInstance("AES/CTR/NoPadding");
            stream.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(new byte[16]));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM has no AES-256 in counter mode", e);
        }
    }

    @Override
    public long nextLong() {
        if (!buffer.hasRemaining()) {
            buffer = ByteBuffer.wrap(stream.update(ZEROS));
        }
        return buffer.getLong();
    }

    /** Uniform in [1, 2¹²⁸). */
    BigInteger weight() {
        byte[] bytes = new byte[16];
        BigInteger weight;
        do {
            nextBytes(bytes);
            weight = new BigInteger(1, bytes);
        } while (weight.signum() == 0);
        return weight;
    }

    /** Independent draws from the numbers around 0, of which there are an odd count below 256. One a byte, or none. */
    byte[] balanced(int draws, int numbers) {
        byte[] byByte = new byte[256 - 256 % numbers];
        for (int b = 0; b < byByte.length; b++) {
            byByte[b] = (byte) (b % numbers - numbers / 2);
        }
        byte[] result = new byte[draws];
        for (int i = 0; i < draws; ) {
            long word = nextLong();
            for (int shift = 0; shift < Long.SIZE && i < draws; shift += 8) {
                int b = (int) (word >>> shift) & 0xff;
                if (b < byByte.length) {
                    result[i++] = byByte[b];
                }
            }
        }
        return result;
    }

    void shuffle(List<?> list) {
        for (int i = 1; i < list.size(); i++) {
            Collections.swap(list, i, nextInt(i + 1));
        }
    }
}
