package dev.lanyard.engine.replay;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.GameException;
import dev.lanyard.engine.definition.Route;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.journal.EntryReader;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.engine.protocol.MalformedException;
import dev.lanyard.engine.world.Event;
import dev.lanyard.engine.world.Host;
import dev.lanyard.engine.world.PlayerInfo;
import dev.lanyard.engine.world.World;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Drives a world with a recording's events. Its host should save nothing and start no task: their results are recorded. */
public final class Playback {
    private final GameDefinition definition;
    private final Host host;
    private @Nullable World world;
    private int format = RecordingFile.FORMAT;

    public Playback(GameDefinition definition, Host host) {
        this.definition = definition;
        this.host = host;
    }

    Playback(GameDefinition definition, Host host, int format) {
        this(definition, host);
        this.format = format;
    }

    /**
     * Plays a whole file, and returns the world at its end.
     *
     * @param arriving told of each player before anything is sent to them
     * @param afterEach runs after each entry
     */
    public World play(RecordingFile file, Consumer<PlayerInfo> arriving, Runnable afterEach) {
        read(file, entry -> {
            if (entry instanceof Entry.Checkpoint checkpoint && world == null) {
                checkpoint.snapshot().playerInfos().forEach(arriving);
            } else if (entry instanceof Entry.Other other && other.event() instanceof Event.Join join) {
                arriving.accept(join.who());
            }
            apply(entry);
            afterEach.run();
            return true;
        });
        return world();
    }

    /** Hands over a file's entries until the reader returns false. */
    void read(RecordingFile file, Predicate<Entry> reader) {
        format = file.report().format();
        file.segments(segment -> {
            EntryReader entries = new EntryReader(segment);
            for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                if (!reader.test(entry)) {
                    return false;
                }
            }
            return true;
        });
    }

    void apply(Entry entry) {
        try {
            if (entry instanceof Entry.Checkpoint checkpoint) {
                // Later ones are for starting further in. Going through them would hide a state that has drifted.
                world = world != null
                        ? world
                        : checkpoint.snapshot().restore(definition, host, hasMarkers(), checkpoint.reloaded());
            } else if (entry instanceof Entry.Time time) {
                world().advanceTo(time.now(), time.epochMillis());
            } else if (entry instanceof Entry.Request request) {
                request(request);
            } else if (entry instanceof Entry.Due && world().nextDue() <= world().now()) {
                world().runNextDue();
            } else if (entry instanceof Entry.Other other) {
                other.event().applyTo(world(), hasMarkers());
            }
        } catch (IllegalArgumentException | GameException e) {
            throw new ProblemException(
                    "The recording does not fit this game: " + e.getMessage(),
                    "Replay it on code that is nearer to what was recorded.");
        } catch (ProblemException e) {
            throw e;
        } catch (RuntimeException e) {
            // The world contains the game's own exceptions, but trusts a snapshot to name only what it holds.
            throw new ProblemException(
                    "The recording contradicts itself at an entry of kind "
                            + entry.getClass().getSimpleName() + " (" + e + ").",
                    "Ask for the file again.");
        }
    }

    /** The entries from now on are of this format. */
    void expect(int next) {
        format = next;
    }

    private boolean hasMarkers() {
        return format >= 4;
    }

    private void request(Entry.Request request) {
        Route route = definition.request(request.id());
        int answerId = Wire.answerId(request.id(), request.call());
        try {
            if (route == null) {
                host.refuse(
                        request.player(),
                        answerId,
                        Codes.UNKNOWN_ID,
                        definition.names().noHandler(request.id()));
            } else {
                world().request(
                                request.player(),
                                route,
                                definition.codec().decode(route.type(), request.body(), 0, request.body().length),
                                request.call());
            }
        } catch (MalformedException e) {
            host.refuse(request.player(), answerId, Codes.MALFORMED, e.reason());
        }
    }

    World world() {
        if (world == null) {
            throw new ProblemException(
                    "The recording has no checkpoint to start from.", "The log of the server that made it says why.");
        }
        return world;
    }

    void run(RecordedEvent event) {
        world().advanceTo(event.at().gameMillis(), event.at().epochMillis());
        apply(event.cause());
        // The game's code may have interrupted its own thread.
        Thread.interrupted();
    }
}
