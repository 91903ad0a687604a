package dev.lanyard.game.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.journal.Checkpoint;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.journal.EntryReader;
import dev.lanyard.engine.journal.JournalReader;
import dev.lanyard.engine.journal.Segment;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.Protocol;
import dev.lanyard.game.journal.Change;
import dev.lanyard.game.journal.ProcessState;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.wire.Codes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The output in a recovered journal, for gateways that the crash kept some of it from. */
public final class Backlog {
    private static final Logger LOG = LoggerFactory.getLogger(Backlog.class);

    private final JournalReader journal;
    private final Segment last;
    private final long outputs;
    private final boolean incomplete;

    /** {@code last} has the latest checkpoint, and the journal has this many outputs. */
    Backlog(JournalReader journal, Segment last, long outputs, boolean incomplete) {
        this.journal = journal;
        this.last = last;
        this.outputs = outputs;
        this.incomplete = incomplete;
    }

    /**
     * Sends a gateway's sessions what they have missed, and says whether that is all of it.
     *
     * @param seen how many outputs had been made when the last batch that the gateway got was sent
     * @param heldFrom for sessions whose output was being held back then, the number of the first such
     */
    boolean resend(GatewayLink link, long seen, Map<Long, Long> heldFrom, Protocol protocol) {
        long from = heldFrom.values().stream().reduce(seen, Math::min);
        if (from < 0 || seen > outputs) {
            return false;
        }
        try {
            return (from == outputs || new Resend(link, seen, heldFrom, protocol).from(from)) && !incomplete;
        } catch (IOException | IllegalArgumentException | ProblemException e) {
            LOG.warn("The output that a gateway has missed cannot be read: {}", e.toString());
            return false;
        }
    }

    private final class Resend {
        private final GatewayLink link;
        private final long seen;
        private final Map<Long, Long> heldFrom;
        private final Protocol protocol;

        /** The gateway's sessions at the entry that is being read, by their players. */
        private final Map<Long, Long> sessions = new HashMap<>();

        Resend(GatewayLink link, long seen, Map<Long, Long> heldFrom, Protocol protocol) {
            this.link = link;
            this.seen = seen;
            this.heldFrom = heldFrom;
            this.protocol = protocol;
        }

        boolean from(long first) throws IOException {
            List<Segment> segments = journal.segments();
            for (int i = segments.indexOf(last); i >= 0; i--) {
                Checkpoint checkpoint = journal.checkpoint(segments.get(i));
                ProcessState processState = checkpoint == null ? null : ProcessState.decode(checkpoint.processState());
                if (processState != null && processState.outputs() <= first) {
                    processState.sessions().forEach(this::follow);
                    journal.tail(segments.get(i), true).entries().forEach(entries -> read(entries, processState));
                    return processState.outputs() == outputs;
                }
            }
            return false;
        }

        private void read(ByteBuffer entries, ProcessState processState) {
            EntryReader reader = new EntryReader(entries);
            for (Entry entry; processState.outputs() < outputs && (entry = reader.next()) != null; ) {
                long number = processState.outputs();
                if (entry instanceof Entry.SessionOutput own) {
                    send(LongStream.of(own.session()), number, own.frame());
                } else if (entry instanceof Entry.Output output
                        && output.code() != Codes.KICKED
                        && (number >= seen || !heldFrom.isEmpty())) {
                    send(recipients(output, processState), number, frameOf(output));
                } else if (entry instanceof Entry.Private own
                        && ProcessState.changeIn(own) instanceof Change.Session session) {
                    follow(session);
                }
                processState.follow(entry);
            }
        }

        private void follow(Change.Session session) {
            sessions.compute(
                    session.player(), (player, old) -> session.gateway() == link.gateway ? session.id() : null);
        }

        private LongStream recipients(Entry.Output output, ProcessState processState) {
            long[] players = output.players();
            return players == null
                    ? processState.sessions().stream()
                            .filter(session -> session.gateway() == link.gateway)
                            .mapToLong(Change.Session::id)
                    : LongStream.of(players)
                            .filter(sessions::containsKey)
                            .map(player -> requireNonNull(sessions.get(player)));
        }

        private Frame frameOf(Entry.Output output) {
            return output.code() == Codes.OK
                    ? new Frame(output.id(), output.body())
                    : protocol.error(output.id(), output.code(), new String(output.body(), UTF_8));
        }

        private void send(LongStream recipients, long number, Frame frame) {
            link.send(
                    recipients
                            .filter(session -> number >= Math.min(seen, heldFrom.getOrDefault(session, seen)))
                            .toArray(),
                    frame);
        }
    }
}
