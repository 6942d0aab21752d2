package dev.idsig.threshold.votes;

import dev.idsig.internal.wire.Bytes;
import dev.idsig.threshold.NodeKeys;
import dev.idsig.threshold.Statement;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * Votes that a node has signed together. The body of the {@link Statement} is
 * {@code root ‖ u32(epoch) ‖ (u8(kind) ‖ subject ‖ u16(generation) ‖ u64(number))…}.
 *
 * @param voter a key that stands for the node. {@link #read} gives the one that has signed
 */
public record Ballot(String voter, long epoch, List<Vote> votes) {
    private static final String KIND = "BALLOT";

    /** A list of names has at most as many. */
    public static final int MOST_VOTES = 20_000;

    public Ballot {
        votes = List.copyOf(votes);
        if (votes.isEmpty() || votes.size() > MOST_VOTES) {
            throw new IllegalArgumentException("a ballot must have 1 to " + MOST_VOTES + " votes");
        }
    }

    public static String sign(NodeKeys keys, byte[] root, long epoch, List<Vote> votes) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(Bytes.join(root, Bytes.u32(epoch)));
        for (Vote vote : votes) {
            out.writeBytes(Bytes.join(
                    Bytes.u8(vote.kind().number),
                    HexFormat.of().parseHex(vote.subject()),
                    Bytes.u16(vote.generation()),
                    ByteBuffer.allocate(Long.BYTES).putLong(vote.number()).array()));
        }
        return keys.sign(KIND, out.toByteArray());
    }

    /** Gives nothing unless it is a signed ballot for the committee with this root. A {@link Roster} says if it counts. */
    public static Optional<Ballot> read(String text, byte[] root) {
        return Statement.read(KIND, text).flatMap(statement -> {
            ByteBuffer in = ByteBuffer.wrap(statement.body());
            try {
                if (!Arrays.equals(Bytes.take(in, root.length), root)) {
                    return Optional.empty();
                }
                long epoch = Integer.toUnsignedLong(in.getInt());
                List<Vote> votes = new ArrayList<>();
                while (in.hasRemaining() && votes.size() <= MOST_VOTES) {
                    Vote.Kind kind = kind(in.get());
                    votes.add(new Vote(
                            kind,
                            HexFormat.of().formatHex(Bytes.take(in, kind.subjectBytes)),
                            in.getChar(),
                            in.getLong()));
                }
                return Optional.of(new Ballot(statement.signer(), epoch, votes));
            } catch (BufferUnderflowException | IllegalArgumentException e) {
                return Optional.empty();
            }
        });
    }

    private static Vote.Kind kind(int number) {
        for (Vote.Kind kind : Vote.Kind.values()) {
            if (kind.number == number) {
                return kind;
            }
        }
        throw new IllegalArgumentException("no kind of vote has the number " + number);
    }
}
