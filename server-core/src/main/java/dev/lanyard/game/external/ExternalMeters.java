package dev.lanyard.game.external;

import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.HandlerStatus;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.traffic.Tap;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Names;
import dev.lanyard.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What the Controllers and Traffic pages show of a game whose inside cannot be seen. Used on the bus's loop. */
final class ExternalMeters {
    /** Clients choose the ids. */
    private static final int MAX_IDS = 1000;

    final Tap tap = new Tap();

    private final Map<Integer, Counts> byId = new TreeMap<>();

    private static final class Counts {
        long hits;
        long refused;
        long bytesIn;
        long bytesOut;
    }

    void requested(int id, int bytes) {
        Counts counts = countsOf(id);
        counts.hits++;
        counts.bytesIn += bytes;
    }

    void responded(Frame frame, int code) {
        Counts counts = countsOf(frame.id());
        counts.refused += code == Codes.OK ? 0 : 1;
        counts.bytesOut += frame.body().length;
    }

    private Counts countsOf(int id) {
        return byId.size() < MAX_IDS
                ? byId.computeIfAbsent(id, absent -> new Counts())
                : byId.getOrDefault(id, new Counts());
    }

    /** Offers a frame to the Traffic page. Logins and their answers are left out, for they can have passwords and tokens. */
    void show(boolean incoming, List<String> players, Frame frame, @Nullable String problem) {
        boolean ok = problem == null;
        if (frame.id() != Wire.LOGIN && tap.isWatched()) {
            tap.match(
                            incoming,
                            frame.id(),
                            "",
                            ok,
                            name -> players.stream().map(Names::key).anyMatch(Names.key(name)::equals))
                    .add(() -> new Exchange(
                            System.currentTimeMillis(),
                            incoming,
                            Tap.names(LongStream.range(0, players.size()).toArray(), index -> players.get((int) index)),
                            frame.id(),
                            "",
                            frame.body().length,
                            -1,
                            problem != null ? problem : incoming ? "handled" : "sent",
                            ok,
                            Tap.json(frame.body())));
        }
    }

    List<HandlerStatus> status() {
        List<HandlerStatus> rows = new ArrayList<>();
        byId.forEach((id, counts) -> rows.add(new HandlerStatus(
                id,
                "Game",
                "pid" + id,
                "Handle",
                "",
                counts.hits,
                counts.refused,
                0,
                0,
                0,
                0,
                counts.bytesIn,
                counts.bytesOut)));
        return rows;
    }

    void reset() {
        byId.clear();
    }
}
